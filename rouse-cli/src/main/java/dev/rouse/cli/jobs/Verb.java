package dev.rouse.cli.jobs;

import dev.rouse.JobChange;
import dev.rouse.JobFilter;
import dev.rouse.JobState;
import dev.rouse.Jobs;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands that change jobs, and their words. */
enum Verb {
    RETRY(JobChange.RETRY, "retry", "retried"),
    REDRIVE(JobChange.RETRY, "redrive", "redriven"),
    CANCEL(JobChange.CANCEL, "cancel", "cancelled"),
    DELETE(JobChange.DELETE, "delete", "deleted");

    final JobChange change;
    final String word;
    final String done;

    Verb(JobChange change, String word, String done) {
        this.change = change;
        this.word = word;
        this.done = done;
    }

    boolean appliesTo(JobState state) {
        return this == REDRIVE ? state == JobState.DEAD : change.appliesTo(state);
    }

    boolean apply(Jobs jobs, long id) {
        return this == REDRIVE ? jobs.redrive(JobFilter.all().ids(List.of(id))) > 0 : change.apply(jobs, id);
    }

    /** As in "only a job that is dead can be redriven". */
    String rule() {
        String states = Stream.of(JobState.values())
                .filter(this::appliesTo)
                .map(JobState::toString)
                .collect(Collectors.joining(", "));
        return "only a job that is " + states.replaceFirst(", (\\w+)$", " or $1") + " can be " + done;
    }
}
