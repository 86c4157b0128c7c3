package dev.rouse.engine.run;

import dev.rouse.engine.claim.ClaimedJob;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One queue's share of a worker: up to its concurrency of slots, each a thread that runs held jobs until there are
 * none, and the jobs that are held for them.
 */
final class Slots {
    /** Jobs that are held this long are slower than was measured, and another worker may be idle. */
    private static final long LONGEST_HOLD = Duration.ofMillis(250).toNanos();

    private static final long LONGEST_TURN = Duration.ofMillis(10).toNanos();

    /** @param alone whether it must not be in a batch */
    private record Held(ClaimedJob job, long since, boolean alone) {}

    private static final class Slot {
        Call call; // guarded by the Slots

        Slot(Call call) {
            this.call = call;
        }
    }

    private final int concurrency;
    private final int batchSize;
    private final Runner runner;
    private final Executor threads;
    private final Runnable onRoom;

    // Guarded by this.
    private final Deque<Held> held = new ArrayDeque<>();
    private final Set<Slot> busy = new HashSet<>();
    private final Prefetch prefetch;
    private long heldBytes;
    private long usedAt = System.nanoTime();
    private boolean closed;

    Slots(int concurrency, int batchSize, Runner runner, Executor threads, Runnable onRoom) {
        this.concurrency = concurrency;
        this.batchSize = batchSize;
        this.runner = runner;
        this.threads = threads;
        this.onRoom = onRoom;
        this.prefetch = new Prefetch(concurrency, batchSize);
    }

    /** How many jobs to claim. None until half the prefetch is used, so that claims stay large. */
    synchronized int room() {
        int wanted = prefetch.size();
        long room = ((long) concurrency - busy.size()) * batchSize + wanted - held.size();
        return held.size() > wanted / 2 ? 0 : (int) Math.min(room, Integer.MAX_VALUE);
    }

    /** How many slots have no job under a limit, either running or next to start. */
    synchronized int roomUnderLimits() {
        long slots = concurrency
                - busy.stream()
                        .filter(slot -> slot.call.has(ClaimedJob::limited))
                        .count();
        long waiting = held.stream().takeWhile(Slots::goesFirst).count();
        return (int) Math.min(slots * batchSize - waiting, Integer.MAX_VALUE);
    }

    synchronized long heldBytes() {
        return heldBytes;
    }

    synchronized void hold(List<ClaimedJob> jobs) {
        usedAt = System.nanoTime();
        long before = heldBytes;
        hold(jobs, false);
        prefetch.claimed(jobs.size(), heldBytes - before);
    }

    /** Starts held jobs in the free slots. They stay held if no thread can be made for them. */
    synchronized void fill() {
        while (busy.size() < concurrency && !held.isEmpty()) {
            Call first = peek();
            Slot slot = new Slot(first);
            threads.execute(() -> work(slot, first));
            busy.add(slot);
            take(first);
        }
    }

    synchronized List<Call> running() {
        return busy.stream().map(slot -> slot.call).toList();
    }

    /** Frees the slot of an abandoned call, and holds those of its jobs that are to run again alone. */
    void vacate(Call call, List<ClaimedJob> again) {
        synchronized (this) {
            busy.removeIf(slot -> slot.call.equals(call));
            hold(again, true);
            fill();
        }
        onRoom.run();
    }

    /** Gives back the held jobs that match. */
    synchronized void handBack(Predicate<ClaimedJob> which) {
        handBackIf(next -> which.test(next.job()));
    }

    /** Those that are to run alone stay, since elsewhere they would fail another batch. */
    synchronized void handBackIfStale(long now) {
        Optional<Held> first = held.stream().filter(next -> !next.alone()).findFirst();
        if (first.isPresent() && now - first.get().since() > LONGEST_HOLD) {
            handBackIf(next -> !next.alone());
            prefetch.reset();
        }
    }

    /** Gives back what is held, and holds nothing more. */
    synchronized void close() {
        closed = true;
        handBackIf(next -> true);
    }

    synchronized boolean isIdleFor(Duration time, long now) {
        return busy.isEmpty() && held.isEmpty() && now - usedAt >= time.toNanos();
    }

    @SuppressWarnings("ThreadPriorityCheck") // a virtual thread is never preempted, so it must make way itself
    private void work(Slot slot, Call first) {
        long began = System.nanoTime();
        long yieldedAt = began;
        Call call = first;
        while (call != null) {
            List<ClaimedJob> again = runner.run(call);
            long ended = System.nanoTime();
            call = next(slot, ended - began, again);
            began = ended;
            if (call != null && ended - yieldedAt > LONGEST_TURN) {
                Thread.yield();
                began = yieldedAt = System.nanoTime();
            }
        }
    }

    private @Nullable Call next(Slot slot, long lastTook, List<ClaimedJob> again) {
        Call next = null;
        boolean hasRoom;
        synchronized (this) {
            prefetch.finished(lastTook);
            if (!again.isEmpty()) {
                hold(again, true);
                fill();
            }
            if (held.isEmpty()) {
                busy.remove(slot);
            } else if (busy.contains(slot)) {
                slot.call = next = take(peek());
            }
            hasRoom = room() > 0;
        }
        if (hasRoom) {
            onRoom.run();
        }
        return next;
    }

    private void hold(List<ClaimedJob> jobs, boolean alone) {
        Deque<Held> first = new ArrayDeque<>();
        while (!held.isEmpty() && goesFirst(held.element())) {
            first.add(held.remove());
        }
        for (ClaimedJob job : jobs) {
            Held next = new Held(job, usedAt, alone);
            (goesFirst(next) ? first : held).add(next);
            heldBytes += job.claim().size();
        }
        first.descendingIterator().forEachRemaining(held::addFirst);
        if (closed) {
            close();
        }
    }

    /** The next call, of the first held jobs. */
    private Call peek() {
        if (batchSize == 1 || runsAlone(held.element())) {
            return new Call(List.of(runner.prepare(held.element().job())));
        }
        return new Call(held.stream()
                .limit(batchSize)
                .takeWhile(next -> !runsAlone(next))
                .map(next -> runner.prepare(next.job()))
                .toList());
    }

    private Call take(Call peeked) {
        for (int i = 0; i < peeked.attempts.size(); i++) {
            heldBytes -= held.remove().job().claim().size();
        }
        return peeked;
    }

    private void handBackIf(Predicate<Held> which) {
        for (int left = held.size(); left > 0; left--) {
            Held next = held.remove();
            if (which.test(next)) {
                heldBytes -= next.job().claim().size();
                runner.handBack(next.job());
            } else {
                held.add(next);
            }
        }
    }

    private static boolean goesFirst(Held next) {
        return next.alone() || next.job().limited();
    }

    private static boolean runsAlone(Held next) {
        return next.alone() || Trials.isSuspect(next.job());
    }
}
