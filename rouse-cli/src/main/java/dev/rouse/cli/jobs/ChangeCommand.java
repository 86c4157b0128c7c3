package dev.rouse.cli.jobs;

import dev.rouse.JobChange;
import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.Jobs;
import dev.rouse.ProposedChange;
import dev.rouse.Rouse;
import dev.rouse.StoredJob;
import dev.rouse.cli.database.DatabaseCommand;
import dev.rouse.cli.terminal.Exit;
import dev.rouse.cli.terminal.Progress;
import dev.rouse.cli.terminal.Terminal;
import dev.rouse.cli.terminal.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Changes the jobs that are named by id, or, after showing their number and asking, all that match. */
abstract class ChangeCommand extends DatabaseCommand {
    private static final String ASKS = " By filter, it shows their number and asks first.";

    @Parameters(paramLabel = "ID", description = "The jobs, unless filters select them.")
    private List<Long> ids = new ArrayList<>();

    @Mixin
    private FilterOptions filters = new FilterOptions();

    @Option(names = "--all", description = "Stands in place of ids and filters.")
    private boolean all;

    @Option(names = "--yes", description = "Does not ask. Without a terminal, filters require it.")
    private boolean yes;

    private final Verb verb;

    ChangeCommand(Verb verb) {
        this.verb = verb;
    }

    @Override
    protected final int run(Rouse rouse) {
        // An empty variable in a script must not mean every job.
        if (ids.isEmpty() == (filters.isEmpty() && !all)) {
            throw new IllegalArgumentException(
                    "Give either the ids of the jobs to " + verb.word + ", or filters or --all.");
        }
        return ids.isEmpty() ? changeMatching(rouse, propose(rouse, filters.filter(rouse))) : changeNamed(rouse);
    }

    private int changeNamed(Rouse rouse) {
        // In the order that the core takes: children are cancelled and deleted before their parents could free them.
        boolean parentsFirst = verb.change == JobChange.RETRY;
        List<Long> ordered = ids.stream().distinct().sorted().toList();
        int status = Exit.DONE;
        long changed = 0;
        try (Progress progress = new Progress()) {
            for (long id : parentsFirst ? ordered : ordered.reversed()) {
                if (verb.apply(rouse, id)) {
                    progress.show(soFar(++changed, ordered.size()));
                } else {
                    status = Math.max(status, explainRefusal(rouse, id));
                }
            }
        }
        printResult(changed);
        return status;
    }

    private int explainRefusal(Jobs jobs, long id) {
        JobState state = jobs.find(id).map(StoredJob::state).orElse(null);
        if (state == null) {
            return JobsCommand.notFound(id);
        }
        String reason = verb.appliesTo(state)
                ? "another job has its unique key, or a parent that it needs is cancelled"
                : verb.rule();
        return Exit.report("Job %s is %s and stays so: %s.".formatted(id, state, reason), Exit.REFUSED);
    }

    private int changeMatching(Rouse rouse, ProposedChange proposed) {
        long total = proposed.count(rouse);
        if (total == 0) {
            printResult(0);
            return Exit.DONE;
        }
        if (!yes && !Terminal.confirms(verb.word + " " + Words.count(total, "job"))) {
            return Exit.report("Nothing was " + verb.done + ".", Exit.REFUSED);
        }
        if (!yes && proposed.hasOutgrown(rouse, total)) {
            Terminal.note("More jobs match than when you were asked.");
            return changeMatching(rouse, proposed);
        }
        long changed;
        try (Progress progress = new Progress()) {
            changed = proposed.apply(rouse, done -> progress.show(soFar(done, total)));
        }
        printResult(changed);
        if (changed < total) {
            Terminal.note("Of the " + Words.number(total) + " that matched, the others had moved on or could not be "
                    + verb.done + ".");
        }
        return Exit.DONE;
    }

    private ProposedChange propose(Rouse rouse, JobFilter filter) {
        if (verb == Verb.RETRY
                && filter.states().isEmpty()
                && filter.errorGroup().isEmpty()) {
            throw new IllegalArgumentException(
                    "Say which --state to retry, since scheduled and cancelled jobs would run too. For the dead: rouse jobs redrive");
        }
        JobState[] states = verb.change.statesReached(filter).stream()
                .filter(verb::appliesTo)
                .toArray(JobState[]::new);
        if (states.length == 0) {
            throw new IllegalArgumentException("--state leaves nothing to " + verb.word + ": " + verb.rule() + ".");
        }
        return new ProposedChange(
                verb.change, filter.state(states), rouse.monitor().now());
    }

    private String soFar(long done, long total) {
        return Words.number(done) + " of " + Words.count(total, "job") + " " + verb.done;
    }

    private void printResult(long changed) {
        output.result(Words.count(changed, "job") + " " + verb.done + ".", Map.of("changed", changed));
    }

    @Command(
            name = "retry",
            description = "Makes scheduled or finished jobs ready now." + ASKS,
            footer = "%nExamples:%n  rouse jobs retry 42 43%n  rouse jobs retry --state scheduled --queue mail")
    static final class Retry extends ChangeCommand {
        Retry() {
            super(Verb.RETRY);
        }
    }

    @Command(
            name = "redrive",
            description = "Retries dead jobs, with their attempts starting again." + ASKS,
            footer = """
                    %nExamples:
                      rouse jobs redrive --like 42      those that died as job 42 did
                      rouse jobs redrive --queue mail --since 2h --yes""")
    static final class Redrive extends ChangeCommand {
        Redrive() {
            super(Verb.REDRIVE);
        }
    }

    @Command(
            name = "cancel",
            description = "Cancels waiting jobs, and interrupts running ones." + ASKS,
            footer = "%nExamples:%n  rouse jobs cancel 42%n  rouse jobs cancel --kind newsletter --key acme")
    static final class Cancel extends ChangeCommand {
        Cancel() {
            super(Verb.CANCEL);
        }
    }

    @Command(
            name = "delete",
            description = "Deletes jobs that are not running, for good." + ASKS,
            footer = "%nExamples:%n  rouse jobs delete 42%n  rouse jobs delete --state dead --until 30d --yes")
    static final class Delete extends ChangeCommand {
        Delete() {
            super(Verb.DELETE);
        }
    }
}
