package dev.rouse.engine.run;

import dev.rouse.engine.claim.Capacity;
import dev.rouse.engine.claim.ClaimedJob;
import dev.rouse.engine.loop.Deadline;
import dev.rouse.engine.loop.Loop;
import dev.rouse.engine.loop.Loop.Wait;
import dev.rouse.engine.run.Call.Reason;
import dev.rouse.engine.run.Call.Stop;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * Holds one worker's claimed jobs, in {@link Slots} for each queue, and stops those that must stop. Its watchdog
 * looks over them ten times a second, which spares each job a timer.
 */
public final class Dispatcher implements Capacity {
    private static final Wait WATCH_INTERVAL = Wait.upTo(Duration.ofMillis(100));
    private static final Duration QUEUE_MEMORY = Duration.ofMinutes(1);

    // How long a handler has to heed an order to stop, before it is given up as stuck.
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);
    private static final Duration TIME_TO_STOP_AT_SHUTDOWN = Duration.ofSeconds(2);

    private final Runner runner;
    private final ToIntFunction<String> concurrencyOfQueue;
    private final int batchSize;
    private final Runnable onRoom;
    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(
            Thread.ofVirtual().name("rouse-handler").factory());
    private final Loop watchdog = new Loop("watchdog", this::watch);

    // Guarded by this.
    private final Map<String, Slots> queues = new HashMap<>();
    private boolean closing;

    public Dispatcher(Runner runner, ToIntFunction<String> concurrencyOfQueue, int batchSize, Runnable onRoom) {
        this.batchSize = batchSize;
        this.runner = runner;
        this.concurrencyOfQueue = concurrencyOfQueue;
        this.onRoom = onRoom;
    }

    public void start() {
        watchdog.start();
    }

    @Override
    public synchronized int room(String queue) {
        return slots(queue).room();
    }

    @Override
    public synchronized int roomUnderLimits(String queue) {
        return slots(queue).roomUnderLimits();
    }

    @Override
    public synchronized long roomInBytes() {
        long room = MAX_BYTES;
        for (Slots slots : queues.values()) {
            room -= slots.heldBytes();
        }
        return closing || runner.wantsNoJobs() ? 0 : room;
    }

    @Override
    public synchronized void accept(Map<String, List<ClaimedJob>> jobsByQueue) {
        if (closing) {
            jobsByQueue.values().forEach(jobs -> jobs.forEach(runner::handBack));
        } else {
            // All are held before any starts, since making a thread can fail.
            jobsByQueue.forEach((queue, jobs) -> slots(queue).hold(jobs));
            jobsByQueue.keySet().forEach(queue -> slots(queue).fill());
        }
    }

    /** Cancels those of the jobs that are held under one of the leases, and not under a newer one. */
    public void cancel(Set<Long> jobs, Set<Long> leases) {
        stop(
                job -> jobs.contains(job.claim().id())
                        && leases.contains(job.claim().lease()),
                Reason.CANCELLED);
    }

    /** Says until when no other worker can have rescued the jobs. After that, the exclusive ones are stopped. */
    public void safeUntil(Deadline deadline) {
        runner.safeUntil(deadline);
    }

    /** Stops the jobs of leases that another worker has rescued. */
    public void surrender(Set<Long> leases) {
        stop(job -> leases.contains(job.claim().lease()), Reason.RESCUED);
    }

    /**
     * Gives back the jobs that have not started, lets the others finish until the deadline, and then stops them.
     * Returns how many would not stop.
     */
    public int close(Deadline grace) {
        synchronized (this) {
            closing = true;
            queues.values().forEach(Slots::close);
        }
        if (!grace.await(this::isIdle)) {
            stop(job -> true, Reason.SHUTDOWN);
            Deadline.in(TIME_TO_STOP_AT_SHUTDOWN).await(this::isIdle);
            allSlots().forEach(slots -> abandonStuck(slots, Duration.ZERO));
        }
        watchdog.stop(Deadline.now());
        threads.shutdown();
        return runner.abandonedAtShutdown();
    }

    private void stop(Predicate<ClaimedJob> which, Reason reason) {
        for (Slots slots : allSlots()) {
            slots.handBack(which);
            slots.running().stream()
                    .filter(call -> call.has(which) && !(reason == Reason.CANCELLED && call.isBatch()))
                    .forEach(call -> call.stop(reason));
        }
    }

    private Wait watch() {
        if (runner.isCutOff()) {
            stop(ClaimedJob::isExclusive, Reason.CUT_OFF);
        }
        long now = System.nanoTime();
        for (Slots slots : allSlots()) {
            slots.handBackIfStale(now);
            slots.running().forEach(call -> call.stopIfOverdue(now));
            abandonStuck(slots, TIME_TO_STOP);
        }
        synchronized (this) {
            queues.values().removeIf(slots -> slots.isIdleFor(QUEUE_MEMORY, now));
        }
        return WATCH_INTERVAL;
    }

    private void abandonStuck(Slots slots, Duration timeToStop) {
        for (Call call : slots.running()) {
            Stop stop = call.stop();
            if (stop != null && System.nanoTime() - stop.nanoTime() >= timeToStop.toNanos()) {
                slots.vacate(call, runner.abandon(call, stop));
            }
        }
    }

    private boolean isIdle() {
        return allSlots().stream().allMatch(slots -> slots.isIdleFor(Duration.ZERO, System.nanoTime()));
    }

    private synchronized List<Slots> allSlots() {
        return List.copyOf(queues.values());
    }

    private Slots slots(String queue) {
        return queues.computeIfAbsent(
                queue, name -> new Slots(concurrencyOfQueue.applyAsInt(name), batchSize, runner, threads, onRoom));
    }
}
