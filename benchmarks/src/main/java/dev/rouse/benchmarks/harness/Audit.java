package dev.rouse.benchmarks.harness;

import dev.rouse.benchmarks.agent.Protocol.Runs;
import dev.rouse.benchmarks.contender.Tables;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;

/** The checks that a run must pass for its figures to count. The run's jobs are numbered from 0 to {@code jobs - 1}. */
record Audit(int jobs) {
    /** Each job ran exactly once, over all processes, and nothing else ran. */
    void ranOnce(List<Runs> processes) {
        BitSet ran = new BitSet();
        long runs = 0;
        for (Runs process : processes) {
            BitSet numbers = BitSet.valueOf(Base64.getDecoder().decode(process.numbers()));
            runs += (long) numbers.cardinality() + process.repeats();
            ran.or(numbers);
        }
        expect("jobs that never ran", 0, jobs - ran.get(0, jobs).cardinality());
        expect("jobs that ran but were never enqueued", 0, ran.cardinality() - jobs);
        expect("repeated runs", 0, runs - jobs);
    }

    /**
     * The database holds no unfinished job, and a success for each job if it keeps history.
     *
     * @param dead how many of the jobs were to die
     * @param historyChange how many other successes the history was to gain or lose
     */
    void allFinished(Session database, Tables tables, int dead, int historyChange) {
        expect("unfinished jobs in the database", 0, database.count(tables.unfinished()));
        tables.succeeded()
                .ifPresent(query ->
                        expect("successes in the database", jobs - dead + historyChange, database.count(query)));
        tables.dead().ifPresent(query -> expect("dead jobs in the database", dead, database.count(query)));
    }

    /** The database holds each job once, waiting. */
    void allStored(Session database, Tables tables) {
        expect("unfinished jobs in the database", jobs, database.count(tables.unfinished()));
        expect(
                "distinct jobs in the database",
                jobs,
                database.count("SELECT DISTINCT n FROM (%s) AS stored (n) WHERE n >= 0 AND n < %s"
                        .formatted(tables.numbers(), jobs)));
    }

    /** The database still holds the jobs that were never to run, and no other unfinished one. */
    static void stillParked(int parked, Session database, Tables tables) {
        expect("parked jobs in the database", parked, database.count(tables.unfinished()));
    }

    private static void expect(String what, long wanted, long found) {
        if (found != wanted) {
            throw new RunFailure("Expected %s %s, found %s".formatted(wanted, what, found));
        }
    }
}
