package dev.rouse.dashboard.page;

import dev.rouse.Enqueued;
import dev.rouse.JobChange;
import dev.rouse.JobType;
import dev.rouse.Limit;
import dev.rouse.ProposedChange;
import dev.rouse.RawJson;
import dev.rouse.Rouse;
import dev.rouse.RouseException;
import dev.rouse.dashboard.web.ActionLog;
import dev.rouse.dashboard.web.Notice;
import dev.rouse.dashboard.web.Refusal;
import dev.rouse.dashboard.web.Visit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Everything that changes something. Each request is logged, also if it is refused or fails. */
record Actions(Rouse rouse, Redaction redaction, BulkChanges bulkChanges) {
    private static final List<String> LOGGED = Stream.concat(
                    Stream.of("change", "name", "scope", "tenant", "concurrency", "rate", "seconds", "pattern", "at"),
                    JobQuery.PARAMETERS.stream())
            .toList();

    /** How long a request waits for a bulk change before it shows the progress instead. */
    private static final Duration PATIENCE = Duration.ofMillis(700);

    /** Returns where the visitor goes next. */
    String take(Visit visit) {
        ActionLog log = new ActionLog(visit, LOGGED);
        try {
            if (!visit.mayAct()) {
                throw new Refusal(403, "You may look at this dashboard, but not change anything.");
            }
            visit.csrf().check();
            if (visit.mount().page().equals("change-jobs")) {
                return changeJobs(visit, log);
            }
            Notice outcome = takeQuick(visit);
            log.outcome(outcome.text());
            visit.leave(outcome);
            return visit.back();
        } catch (RuntimeException e) {
            log.failure(e);
            throw redacted(e, visit);
        }
    }

    /** Running a schedule reads its args and passes them to interceptors, whose errors may quote them. */
    private RuntimeException redacted(RuntimeException failure, Visit visit) {
        if (failure instanceof Refusal
                || redaction.showsAllErrors()
                || !visit.mount().page().equals("run-schedule")) {
            return failure;
        }
        return new Refusal(
                failure instanceof RouseException ? 503 : 400,
                "Could not run the schedule: " + ErrorOutline.ofMessage(failure.toString()));
    }

    private Notice takeQuick(Visit visit) {
        return switch (visit.mount().page()) {
            case "change-job" -> changeJob(ConfirmPage.change(visit), visit.id());
            case "stop-change" -> stopChange(visit.required("id"));
            case "pause-queue" -> pauseQueue(visit.required("name"));
            case "resume-queue" -> resumeQueue(visit.required("name"));
            case "set-limit" -> setLimit(LimitForm.read(visit));
            case "remove-limit" -> removeLimit(LimitForm.read(visit));
            case "run-schedule" -> runSchedule(visit.required("name"));
            case "pause-schedule" -> changeSchedule(visit.required("name"), "Paused", rouse.schedules()::pause);
            case "resume-schedule" -> changeSchedule(visit.required("name"), "Resumed", rouse.schedules()::resume);
            case "remove-schedule" -> changeSchedule(visit.required("name"), "Removed", rouse.schedules()::remove);
            case "bind" -> bind(visit.required("pattern"), visit.required("queue"));
            case "unbind" -> unbind(visit.required("pattern"), visit.required("queue"), visit.required("kind"));
            default -> throw new Refusal(404, "The dashboard has no such action.");
        };
    }

    private String changeJobs(Visit visit, ActionLog log) {
        Instant at =
                ConfirmPage.proposedAt(visit).orElseThrow(() -> new Refusal(400, "The change has not been confirmed."));
        ProposedChange proposed = new ProposedChange(
                ConfirmPage.change(visit), JobQuery.of(visit, redaction).filter(), at);
        long expected = visit.number("expected").orElse(0L);
        // An estimate promised no number.
        if (visit.text("exact").isPresent() && proposed.hasOutgrown(rouse, expected)) {
            Notice refusal = Notice.notDone("Nothing was deleted, since more jobs match than when you were asked.");
            log.outcome(refusal.text());
            visit.leave(refusal);
            return visit.link("confirm", JobQuery.PARAMETERS)
                    .with("change", visit.required("change"))
                    .with("at", at)
                    .with("back", visit.back())
                    .toString();
        }
        BulkChange change = new BulkChange(rouse, proposed, expected, log);
        bulkChanges.start(change);
        change.awaitEnd(PATIENCE);
        BulkChange.Report report = change.reportAndLog();
        if (report.status() == BulkChange.Status.DONE) {
            visit.leave(new Notice(report.done() > 0, report.summary()));
            return visit.back();
        }
        return visit.link("progress")
                .with("id", report.id())
                .with("back", visit.back())
                .toString();
    }

    private Notice changeJob(JobChange change, long id) {
        ChangeWords words = ChangeWords.of(change);
        return change.apply(rouse, id)
                ? Notice.done(words.past() + " job " + id + ".")
                : Notice.notDone("Could not %s job %s: %s.".formatted(words.verb(), id, words.hindrance()));
    }

    private Notice stopChange(String id) {
        Optional<BulkChange> change = bulkChanges.find(id);
        change.ifPresent(BulkChange::stop);
        return change.isPresent()
                ? Notice.done("The change stops after its present batch.")
                : Notice.notDone("The change does not run on the node that answered. Try again.");
    }

    private Notice pauseQueue(String name) {
        rouse.pause(name);
        return Notice.done("Paused the queue " + name + ". Jobs that have started still finish.");
    }

    private Notice resumeQueue(String name) {
        rouse.resume(name);
        return Notice.done("Resumed the queue " + name + ".");
    }

    private Notice setLimit(Limit limit) {
        if (limit.concurrency() == null && limit.rate() == null) {
            throw new Refusal(400, "A limit needs a concurrency, a rate or both.");
        }
        rouse.setLimit(limit);
        return Notice.done("Limited " + LimitForm.subject(limit) + " to " + LimitForm.bounds(limit) + ".");
    }

    private Notice removeLimit(Limit limit) {
        return rouse.removeLimit(limit)
                ? Notice.done("Removed the limit on " + LimitForm.subject(limit) + ".")
                : Notice.notDone("There is no limit on " + LimitForm.subject(limit) + ".");
    }

    private Notice runSchedule(String name) {
        return rouse.schedules()
                .runNow(name)
                .map(job -> job.status() == Enqueued.Status.DUPLICATE
                        ? Notice.notDone("Nothing was enqueued for %s, since it would duplicate job %s."
                                .formatted(name, job.id()))
                        : Notice.done("Enqueued job %s for %s.".formatted(job.id(), name)))
                .orElseGet(() -> noSchedule(name));
    }

    private static Notice changeSchedule(String name, String past, Predicate<String> change) {
        return change.test(name) ? Notice.done(past + " the schedule " + name + ".") : noSchedule(name);
    }

    private static Notice noSchedule(String name) {
        return Notice.notDone("There is no schedule " + name + ".");
    }

    private Notice bind(String pattern, String queue) {
        rouse.topics().bind(pattern, queue);
        return Notice.done("Bound " + queue + " to " + pattern + ".");
    }

    private Notice unbind(String pattern, String queue, String kind) {
        return rouse.topics().unbind(pattern, JobType.of(kind, RawJson.class).queue(queue))
                ? Notice.done("Unbound " + queue + " from " + pattern + ".")
                : Notice.notDone("The queue " + queue + " is not bound to " + pattern + ".");
    }
}
