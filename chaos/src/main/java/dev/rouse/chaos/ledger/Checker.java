package dev.rouse.chaos.ledger;

import dev.rouse.chaos.fault.FaultType;
import dev.rouse.chaos.fault.Incident;
import dev.rouse.chaos.load.Batch;
import dev.rouse.chaos.load.Receipt;
import dev.rouse.chaos.load.Role;
import dev.rouse.chaos.load.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds the evidence against Rouse's promises. */
public final class Checker {
    private static final Duration RESUME_LIMIT = Duration.ofSeconds(10);
    private static final Set<String> FINAL_STATES = Set.of("succeeded", "cancelled", "dead");

    private final Evidence evidence;
    private final List<Violation> violations = new ArrayList<>();
    private final Map<FaultType, Integer> repeats = new EnumMap<>(FaultType.class);
    private final Map<Role, Integer> committed = new EnumMap<>(Role.class);
    private int duplicates;
    private int uncommitted;
    private int unknown;

    private Checker(Evidence evidence) {
        this.evidence = evidence;
    }

    public static Findings check(Evidence evidence) {
        Checker checker = new Checker(evidence);
        evidence.receipts().forEach(checker::checkBatch);
        evidence.incidents().forEach(checker::checkResume);
        checker.violations.addAll(TieCheck.check(evidence));
        return new Findings(
                checker.committed,
                checker.duplicates,
                checker.uncommitted,
                checker.unknown,
                checker.repeats,
                evidence.incidents(),
                checker.violations);
    }

    private void checkBatch(Receipt receipt) {
        List<Task> tasks = receipt.batch().tasks();
        boolean exists = evidence.committed(receipt);
        unknown += receipt.reply() == Batch.Reply.UNKNOWN ? tasks.size() : 0;
        for (Task task : tasks) {
            if (exists && evidence.dropped(task, receipt)) {
                duplicates++;
                if (evidence.leftTrace(task)) {
                    report(Violation.Rule.WRONG_ANSWER, task, "was stored or ran, but was called a duplicate");
                }
            } else if (exists) {
                committed.merge(task.role(), 1, Integer::sum);
                checkJob(task);
            } else {
                uncommitted++;
                if (evidence.leftTrace(task)) {
                    report(Violation.Rule.UNCOMMITTED_JOB, task, "was stored or ran, but did not commit");
                }
            }
        }
    }

    private void checkJob(Task task) {
        List<String> states = evidence.states().getOrDefault(task.key(), List.of());
        if (states.isEmpty()) {
            report(Violation.Rule.LOST_JOB, task, "committed, but is not stored");
        } else if (states.size() > 1) {
            report(Violation.Rule.DOUBLED_JOB, task, "is stored as " + states);
        } else if (!FINAL_STATES.contains(states.getFirst())) {
            report(Violation.Rule.STUCK_JOB, task, "is still " + states.getFirst());
        } else if (!states.getFirst().equals(task.behaviour().finalState())) {
            report(Violation.Rule.WRONG_FINAL_STATE, task, "is " + states.getFirst());
        } else {
            checkWrites(task);
            for (int step = 0; step < task.behaviour().steps(); step++) {
                checkRuns(task, step);
            }
        }
    }

    private void checkWrites(Task task) {
        int writes = evidence.writes().getOrDefault(task.key(), 0);
        if (writes < task.behaviour().writes()) {
            report(Violation.Rule.LOST_WRITE, task, "succeeded without its write");
        } else if (writes > task.behaviour().writes()) {
            report(Violation.Rule.DOUBLED_WRITE, task, "wrote " + writes + " times");
        }
    }

    /** One run counted, and it need not be the last: a thawed worker may start a job that is long done. */
    private void checkRuns(Task task, int step) {
        List<Run> runs = evidence.runs().getOrDefault(task.key(), List.of()).stream()
                .filter(run -> run.step() == step)
                .sorted(Comparator.comparingLong(Run::began))
                .toList();
        if (runs.isEmpty()) {
            report(Violation.Rule.SKIPPED_RUN, task, "finished without step " + step);
            return;
        }
        int extra = runs.size() - 1;
        List<Incident> causes =
                runs.stream().flatMap(run -> cause(run).stream()).limit(extra).toList();
        causes.forEach(cause -> repeats.merge(cause.type(), 1, Integer::sum));
        if (causes.size() < extra) {
            report(Violation.Rule.UNEXPLAINED_REPEAT, task, "ran step " + step + " in " + runs);
        }
    }

    /** Of the faults that could have lost a run, the one that began nearest to it. */
    private Optional<Incident> cause(Run run) {
        return evidence.incidents().stream()
                .filter(incident -> Blame.explains(incident, run))
                .min(Comparator.comparingLong(
                        incident -> Math.abs(incident.began().toEpochMilli() - run.began())));
    }

    private void checkResume(Incident incident) {
        if (incident.timeToResume().compareTo(RESUME_LIMIT) > 0) {
            String detail = "work resumed %d ms after the %s that ended at %s"
                    .formatted(incident.timeToResume().toMillis(), incident.type(), incident.ended());
            violations.add(new Violation(Violation.Rule.SLOW_RESUME, detail));
        }
    }

    private void report(Violation.Rule rule, Task task, String detail) {
        violations.add(new Violation(rule, task + " " + detail));
    }
}
