package dev.rouse.dashboard.page;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.function.BinaryOperator.maxBy;

import dev.rouse.JobState;
import dev.rouse.Rouse;
import dev.rouse.dashboard.web.Link;
import dev.rouse.dashboard.web.Visit;
import dev.rouse.monitor.Count;
import dev.rouse.monitor.ErrorGroup;
import dev.rouse.monitor.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The dead jobs, grouped by error. A kind whose errors are hidden is one group, since a group's name quotes them. */
record DeadPage(JobQuery query, List<ErrorGroup> groups, boolean mayHaveMore, Redaction redaction) {
    /** Where {@link Monitor#errorGroups} stops. */
    private static final int MOST_GROUPS = 100;

    static DeadPage load(Visit visit, Rouse rouse, Redaction redaction) {
        JobQuery asked = JobQuery.of(visit, redaction);
        JobQuery dead =
                new JobQuery(asked.filter().state(JobState.DEAD), asked.link().with("state", JobState.DEAD));
        List<ErrorGroup> groups = new ArrayList<>();
        Map<String, ErrorGroup> latestOfHiddenKinds = new TreeMap<>();
        List<ErrorGroup> largest = rouse.monitor().errorGroups(dead.filter());
        for (ErrorGroup group : largest) {
            if (redaction.showsErrorsOf(group.kind())) {
                groups.add(group);
            } else {
                latestOfHiddenKinds.merge(group.kind(), group, maxBy(comparing(ErrorGroup::latestDeath)));
            }
        }
        latestOfHiddenKinds.forEach((kind, latest) -> {
            Count count = rouse.monitor().count(dead.filter().kind(kind));
            groups.add(new ErrorGroup(kind, "(hidden)", count, latest.latestJob(), latest.latestDeath()));
        });
        groups.sort(comparingLong(group -> -group.count().jobs()));
        return new DeadPage(dead, groups, largest.size() >= MOST_GROUPS, redaction);
    }

    Link jobs(ErrorGroup group) {
        return query.link()
                .with("kind", group.kind())
                .with("error", redaction.showsErrorsOf(group.kind()) ? group.name() : null);
    }

    List<Link.Field> conditions() {
        return query.conditions().stream()
                .filter(field -> !field.name().equals("state"))
                .toList();
    }

    boolean isEstimated() {
        return groups.stream().anyMatch(group -> group.count().estimated());
    }
}
