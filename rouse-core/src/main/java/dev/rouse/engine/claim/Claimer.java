package dev.rouse.engine.claim;

import dev.rouse.engine.claim.ClaimQuery.Found;
import dev.rouse.engine.claim.Cursors.Scan;
import dev.rouse.engine.loop.Deadline;
import dev.rouse.engine.loop.Loop;
import dev.rouse.engine.loop.Loop.Wait;
import dev.rouse.engine.sql.Database;
import dev.rouse.engine.sql.Pool;
import dev.rouse.engine.wake.Lane;
import dev.rouse.engine.wake.Notifier;
import dev.rouse.engine.wake.Position;
import dev.rouse.engine.wake.WakeUp;
import dev.rouse.engine.wake.WakeUp.Admission;
import dev.rouse.engine.wake.WakeUp.Control;
import dev.rouse.engine.wake.WakeUp.Hint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Claims one worker's jobs in batches.
 *
 * <p>It never polls. It claims from a lane when a hint says that there may be jobs there, and goes on from its
 * {@link Cursor} until the lane is exhausted. Hints come from enqueues and releases, which may be lost, and from the
 * {@link Surveyor}, which polls and so finds every job in the end. Searching can be slow, and with it on another
 * thread no claim ever waits for it.
 */
public final class Claimer {
    /** For room in bytes and for a rescan's turn, which no wake-up announces. */
    private static final Wait LOOK_AGAIN = Wait.upTo(Duration.ofMillis(20));

    /** Smaller claims hardly hinder each other, and one after another they would mostly wait for commits. */
    private static final int LARGE_CLAIM = 500;

    private static final Duration DISOWN_INTERVAL = Duration.ofSeconds(1);
    private static final String DISOWN =
            "SELECT queue, priority, rouse.micros(run_at) FROM rouse.disown(?::uuid, ?::bigint, ?::bigint[], ?::bigint)";

    private final Database database;
    private final Claimant claimant;
    private final Leases leases;
    private final Capacity capacity;
    private final Notifier notifier;
    private final Duration retention;
    private final Surveyor surveyor;
    private final Loop loop = new Loop("claimer", this::step);
    private final Inbox hints = new Inbox();
    private final Inbox sightings = new Inbox();

    private final AtomicBoolean jobsFinished = new AtomicBoolean();

    // Confined to the loop.
    private final Holds holds = new Holds();
    private final Cursors cursors = new Cursors();
    private long epoch;
    private int lastClaimed;
    private @Nullable Deadline disownAt; // set while a failed claim may have committed

    public Claimer(
            Pool pool,
            Claimant claimant,
            Leases leases,
            Capacity capacity,
            Notifier notifier,
            BooleanSupplier listening,
            Consumer<Admission> admitter,
            Duration retention) {
        this.database = pool.forLoop();
        this.claimant = claimant;
        this.leases = leases;
        this.capacity = capacity;
        this.notifier = notifier;
        this.retention = retention;
        this.surveyor = new Surveyor(pool, claimant, listening, (lane, from) -> note(sightings, lane, from), admitter);
    }

    public void start() {
        loop.startInForeground();
        surveyor.start();
    }

    public void stop(Deadline deadline) {
        surveyor.stop();
        loop.stop(deadline);
    }

    public void receive(WakeUp wakeUp) {
        switch (wakeUp) {
            case Hint hint
            when claimant.caresFor(hint) -> {
                note(hints, hint.lane(), hint.from());
                surveyor.stir(); // the job may not be due just yet, and others may have come unannounced
            }
            case Admission _ -> surveyor.stir();
            case Control.LOOK_EVERYWHERE -> surveyor.lookEverywhere();
            default -> {}
        }
    }

    /** Says that the capacity may have room. */
    public void wake() {
        loop.wake();
    }

    /** Says that outcomes were saved, so that limits may have room too. */
    public void jobsFinished() {
        jobsFinished.set(true);
        loop.wake();
    }

    /** Says that jobs may soon be due for which no hint will come. */
    public void expectJobs() {
        surveyor.stir();
    }

    private void note(Inbox inbox, Lane lane, Position from) {
        inbox.add(lane, from);
        loop.wake();
    }

    private Wait step() {
        if (disownAt != null && disownAt.hasPassed()) {
            disown();
        }
        take(hints, (lane, from) -> true);
        take(sightings, (lane, from) -> !(surveyor.isOld(from) && cursors.hasJustPassed(lane, from)));
        holds.release(jobsFinished.getAndSet(false), (lane, from) -> cursors.hint(lane, from, false));
        long bytes = capacity.roomInBytes();
        List<Scan> scans = bytes > 0 ? cursors.plan(capacity::room, System.nanoTime()) : List.of();
        if (scans.isEmpty()) {
            Wait wait = cursors.isEmpty() && disownAt == null ? Wait.UNTIL_WOKEN : LOOK_AGAIN;
            return new Wait(0, holds.waitLeft(wait.atMost()));
        }
        claim(scans, bytes);
        return Wait.NONE;
    }

    private void take(Inbox inbox, BiPredicate<Lane, Position> isNews) {
        inbox.takeAll().forEach((lane, from) -> {
            if (isNews.test(lane, from)) {
                cursors.hint(lane, from, surveyor.isOld(from));
                surveyor.watch(lane);
            }
        });
    }

    private void claim(List<Scan> scans, long bytes) {
        // A rescan does not wait for other claims, since the wait would count against its budget.
        boolean large = lastClaimed >= LARGE_CLAIM && !cursors.isRescanning();
        long began = System.nanoTime();
        List<Found> lanes;
        try {
            lanes = ClaimQuery.run(database, claimant, epoch, scans, capacity::roomUnderLimits, bytes, large);
        } catch (Throwable failure) {
            disownAt = Deadline.now();
            throw failure;
        }
        long ended = System.nanoTime();
        lastClaimed = lanes.stream().mapToInt(found -> found.jobs().size()).sum();

        Map<String, List<ClaimedJob>> jobsByQueue = new HashMap<>();
        for (Found found : lanes) {
            cursors.advance(found.lane(), found.resumeAt(), began, ended);
            if (found.hold() != null) {
                holds.add(found.lane(), found.hold());
            }
            if (!found.jobs().isEmpty()) {
                leases.add(found.lease(), found.jobs().size());
                jobsByQueue
                        .computeIfAbsent(found.lane().queue(), queue -> new ArrayList<>())
                        .addAll(found.jobs());
            }
        }
        if (!jobsByQueue.isEmpty()) {
            capacity.accept(jobsByQueue);
            surveyor.stir();
        }
    }

    /** Puts back the jobs of any claim that committed although we saw it fail. We are alive, so nobody else would. */
    private void disown() {
        disownAt = Deadline.in(DISOWN_INTERVAL);
        List<Hint> released =
                database.list(DISOWN, Hint::read, claimant.id(), ++epoch, leases.openIds(), retention.toMillis());
        notifier.send(released);
        if (released.isEmpty()) {
            disownAt = null;
        }
    }
}
