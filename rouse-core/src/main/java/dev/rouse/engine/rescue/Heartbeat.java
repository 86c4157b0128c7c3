package dev.rouse.engine.rescue;

import dev.rouse.engine.claim.Presence;
import dev.rouse.engine.claim.Presence.News;
import dev.rouse.engine.loop.Deadline;
import dev.rouse.engine.loop.Loop;
import dev.rouse.engine.loop.Loop.Wait;
import dev.rouse.engine.run.Dispatcher;
import dev.rouse.engine.sql.KeptConnection;
import dev.rouse.engine.sql.Pool;
import dev.rouse.engine.wake.Notifier;
import dev.rouse.engine.wake.WakeUp.Hint;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a process's workers known to be alive, on a connection that handlers cannot starve. The reply to each beat
 * brings what must not depend on a notification: jobs to cancel, leases lost, and whether to rescue another worker.
 * There is no leader; whoever notices a silent worker rescues it.
 */
public final class Heartbeat {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);
    private static final int BEATS_BEFORE_RESCUE = 7;
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(20);
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(4);

    private static final String RESCUE =
            "SELECT queue, priority, rouse.micros(run_at) FROM rouse.rescue(?::uuid, ?::bigint)";

    /** A worker, as far as its heartbeat is concerned. */
    public record Member(Presence presence, Dispatcher dispatcher) {}

    private final KeptConnection connection;
    private final Notifier notifier;
    private final BooleanSupplier listening;
    private final Duration rescueAfter;
    private final Duration retention;
    private final Loop loop = new Loop("heartbeat", this::step);
    private final Set<Member> members = ConcurrentHashMap.newKeySet();
    private final Set<Member> leaving = ConcurrentHashMap.newKeySet();

    /**
     * Rescue waits for a second sighting, a beat later. An outage may have been too short for us to notice and yet
     * have silenced a worker with a shorter limit. Confined to the loop.
     */
    private @Nullable Deadline rescueAt;

    public Heartbeat(
            Pool pool, Notifier notifier, BooleanSupplier listening, Duration rescueAfter, Duration retention) {
        this.connection = new KeptConnection(pool, REPLY_TIMEOUT);
        this.notifier = notifier;
        this.listening = listening;
        this.rescueAfter = rescueAfter;
        this.retention = retention;
    }

    public void start() {
        loop.start();
    }

    /** Registers a worker, which may claim once this returns. */
    public void join(Member member) {
        beat(member);
        members.add(member);
    }

    /** Removes a worker that has closed. If the deadline passes first, it is rescued like one that died. */
    public void leave(Member member, Deadline deadline) {
        leaving.add(member);
        loop.wake();
        deadline.await(() -> !members.contains(member));
        members.remove(member);
        leaving.remove(member);
    }

    /** Beats now, for there is news in the reply. */
    public void hurry() {
        loop.wake();
    }

    public void close(Deadline deadline) {
        loop.stop(deadline);
        connection.close();
    }

    private Wait step() {
        Deadline rescueWas = rescueAt;
        rescueAt = null; // and so it stays if a beat fails
        Member rescuer = null;
        for (Member member : List.copyOf(members)) {
            boolean rescueDue = beat(member);
            if (leaving.contains(member)) {
                notifier.send(member.presence().leave(connection, retention));
                members.remove(member);
            } else if (rescueDue) {
                rescuer = member;
            }
        }
        Duration interval = rescueAfter.dividedBy(BEATS_BEFORE_RESCUE);
        if (rescuer != null && rescueWas != null && rescueWas.hasPassed()) {
            rescue(rescuer);
        } else if (rescuer != null) {
            rescueAt = rescueWas == null ? Deadline.in(interval) : rescueWas;
        }
        return Wait.between(SHORTEST_INTERVAL, interval);
    }

    /** Says whether another worker needs rescue. */
    private boolean beat(Member member) {
        // Reckoned from before the beat, so that it falls before any rescue.
        Deadline safeUntil = Deadline.in(rescueAfter.multipliedBy(4).dividedBy(5));
        News news = member.presence().beat(connection, rescueAfter, listening.getAsBoolean());
        member.dispatcher().safeUntil(safeUntil);
        if (!news.lostLeases().isEmpty()) {
            LOG.warn("This worker was silent for too long, and another has taken its jobs; they are stopped here");
            member.dispatcher().surrender(news.lostLeases());
        }
        if (!news.cancelledJobs().isEmpty()) {
            member.dispatcher().cancel(news.cancelledJobs(), news.openLeases());
        }
        return news.rescueDue();
    }

    private void rescue(Member rescuer) {
        List<Hint> released = connection.list(
                RESCUE, Hint::read, rescuer.presence().claimant().id(), retention.toMillis());
        notifier.send(released);
        if (!released.isEmpty()) {
            LOG.warn("A worker has gone silent, and its jobs were put back");
        }
    }
}
