package dev.rouse.dashboard.page;

import dev.rouse.dashboard.web.Visit;
import dev.rouse.monitor.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

record OverviewPage(
        List<QueueRow> queues,
        Charts charts,
        long workers,
        Optional<Checkups.Report> report,
        List<BulkChange.Report> changes,
        Redaction redaction) {
    private static final int QUEUES_SHOWN = 8;

    static OverviewPage load(
            Visit visit, Readings readings, Checkups checkups, BulkChanges bulkChanges, Redaction redaction) {
        return new OverviewPage(
                readings.queues(),
                readings.charts(Charts.Period.of(visit)),
                readings.workers().stream().filter(worker -> !worker.silent()).count(),
                checkups.latest(),
                bulkChanges.running(),
                redaction);
    }

    List<QueueRow> mostUrgent() {
        return queues.stream().limit(QUEUES_SHOWN).toList();
    }

    QueueRow slowest() {
        return queues.stream()
                .max(Comparator.comparing(queue -> queue.stats().longestWait()))
                .orElseGet(() -> QueueRow.empty(""));
    }

    double perSecond() {
        return queues.stream().mapToDouble(queue -> queue.status().perSecond()).sum();
    }

    boolean hasDead() {
        return queues.stream().anyMatch(queue -> queue.stats().dead() > 0);
    }

    List<Finding> findings() {
        return report.map(latest -> latest.checkup().findings()).orElse(List.of()).stream()
                .map(redaction::finding)
                .toList();
    }
}
