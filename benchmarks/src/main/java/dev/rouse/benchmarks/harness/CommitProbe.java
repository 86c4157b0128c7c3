package dev.rouse.benchmarks.harness;

import dev.rouse.benchmarks.agent.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Finds the time by which the last outcome was committed.
 *
 * <p>Proving a table empty can mean reading millions of dead rows, which must neither be charged to the contender nor
 * compete with it. So the probe first takes a series of snapshots, which is cheap, and only then reads them.
 */
final class CommitProbe implements AutoCloseable {
    private static final int SNAPSHOTS = 12;
    private static final Duration SPACING = Duration.ofMillis(4);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final List<Session> sessions;
    private final String anyUnfinished;

    CommitProbe(String url, String unfinished) {
        sessions = Stream.generate(() -> new Session(url)).limit(SNAPSHOTS).toList();
        anyUnfinished = "SELECT EXISTS (" + unfinished + ")";
    }

    /** The time of the first snapshot in which no job is unfinished. Nothing may be enqueued meanwhile. */
    long awaitAllCommitted() throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (System.nanoTime() - deadline < 0) {
            OptionalLong time = firstWithAllCommitted(takeSnapshots());
            sessions.forEach(session -> session.execute("ROLLBACK"));
            if (time.isPresent()) {
                return time.getAsLong();
            }
        }
        throw new RunFailure("Every handler returned, but the database still holds unfinished jobs");
    }

    private List<Snapshot> takeSnapshots() throws InterruptedException {
        List<Snapshot> snapshots = new ArrayList<>();
        for (Session session : sessions) {
            session.takeSnapshot();
            snapshots.add(new Snapshot(session, Clock.micros()));
            Thread.sleep(SPACING);
        }
        return snapshots;
    }

    private OptionalLong firstWithAllCommitted(List<Snapshot> snapshots) {
        if (!allCommitted(snapshots.getLast())) {
            return OptionalLong.empty();
        }
        return snapshots.stream()
                .filter(this::allCommitted)
                .mapToLong(Snapshot::takenAt)
                .findFirst();
    }

    private boolean allCommitted(Snapshot snapshot) {
        return !snapshot.session().query(anyUnfinished, Boolean.class);
    }

    @Override
    public void close() {
        sessions.forEach(Session::close);
    }

    private record Snapshot(Session session, long takenAt) {}
}
