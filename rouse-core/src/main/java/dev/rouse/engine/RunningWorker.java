package dev.rouse.engine;

import dev.rouse.Worker;
import dev.rouse.engine.admit.Admitter;
import dev.rouse.engine.claim.Claimant;
import dev.rouse.engine.claim.Claimer;
import dev.rouse.engine.claim.Leases;
import dev.rouse.engine.claim.Presence;
import dev.rouse.engine.finish.Completer;
import dev.rouse.engine.loop.Deadline;
import dev.rouse.engine.rescue.Heartbeat;
import dev.rouse.engine.run.Dispatcher;
import dev.rouse.engine.run.Runner;
import dev.rouse.engine.wake.WakeUp;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One worker: jobs flow from its claimer through its dispatcher to its completer, and room flows back. */
final class RunningWorker implements Worker {
    private static final Logger LOG = LoggerFactory.getLogger(RunningWorker.class);

    // With the default grace period and the time that handlers get to stop, these come to under 30 seconds.
    private static final Duration SAVE_TIMEOUT = Duration.ofSeconds(4);
    private static final Duration LEAVE_TIMEOUT = Duration.ofSeconds(1);

    private final Parts parts;
    private final Heartbeat heartbeat;
    private final Admitter admitter;
    private final Duration gracePeriod;
    private final Consumer<RunningWorker> onClosed;
    private final Claimer claimer;
    private final Dispatcher dispatcher;
    private final Completer completer;
    private final Heartbeat.Member member;
    private final Thread shutdownHook = new Thread(this::close, "rouse-shutdown");

    // Guarded by this.
    private Runnable unsubscribe = () -> {};
    private boolean closed;

    RunningWorker(Parts parts, Node node, WorkerBuilder.Plan plan, Consumer<RunningWorker> onClosed) {
        this.parts = parts;
        this.heartbeat = node.heartbeat();
        this.admitter = node.admitter();
        this.gracePeriod = plan.gracePeriod();
        this.onClosed = onClosed;

        String process = ManagementFactory.getRuntimeMXBean().getName();
        Claimant claimant =
                new Claimant(UUID.randomUUID(), process, plan.kinds(), plan.queues(), plan.longestTimeout());
        Leases leases = new Leases();
        completer = new Completer(parts.pool().forLoop(), leases, parts.notifier(), this::onSaved);
        Runner runner = new Runner(claimant.id(), plan::registrationOf, node.services(), completer);
        dispatcher = new Dispatcher(runner, plan.concurrencyOfQueue(), plan.batchSize(), this::onRoom);
        claimer = new Claimer(
                parts.pool(),
                claimant,
                leases,
                dispatcher,
                parts.notifier(),
                node.listener()::isListening,
                admitter::receive,
                parts.settings().retention());
        member = new Heartbeat.Member(new Presence(claimant, leases), dispatcher);
    }

    synchronized void start() {
        heartbeat.join(member);
        Runtime.getRuntime().addShutdownHook(shutdownHook);
        unsubscribe = parts.subscribers().add(claimer::receive);
        completer.start();
        dispatcher.start();
        claimer.start();
    }

    @Override
    public void close() {
        drain();
        onClosed.accept(this);
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException e) {
            LOG.trace("The JVM is shutting down, so the hook has started", e);
        }
    }

    private synchronized void drain() {
        if (closed) {
            return;
        }
        closed = true;
        unsubscribe.run();
        int abandoned = dispatcher.close(Deadline.in(gracePeriod));
        Deadline saving = Deadline.in(SAVE_TIMEOUT);
        claimer.stop(saving);
        if (!completer.close(saving, abandoned)) {
            LOG.warn("The worker closed before it could save every outcome; those jobs will run again");
        }
        heartbeat.leave(member, Deadline.in(LEAVE_TIMEOUT));
    }

    private void onRoom() {
        claimer.wake();
    }

    private void onSaved(Completer.Saved saved) {
        if (saved.awaited()) {
            admitter.receive(WakeUp.Admission.RECENT);
        }
        if (saved.rescheduled()) {
            claimer.expectJobs();
        }
        claimer.jobsFinished();
    }
}
