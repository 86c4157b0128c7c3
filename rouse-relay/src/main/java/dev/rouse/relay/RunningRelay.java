package dev.rouse.relay;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.rouse.Rouse;
import dev.rouse.RouseException;
import dev.rouse.Worker;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a worker for as long as the broker takes jobs. At an outage it closes the worker and the link, and starts both
 * anew once it can connect. So while a broker is down the relay holds no job and writes nothing to the database,
 * however long the backlog, and no client is trusted to recover by itself.
 */
final class RunningRelay implements Relay {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);

    private record Session(Broker.Link link, Worker worker) {}

    private final Rouse rouse;
    private final String queue;
    private final String source;
    private final String name;
    private final Broker broker;
    private final Health health;

    /** Its thread lives only during an outage, when it keeps the JVM alive in the worker's place. */
    private final ScheduledThreadPoolExecutor recovery = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("rouse-relay").daemon(false).factory(), new ThreadPoolExecutor.DiscardPolicy());

    private @Nullable Session session; // guarded by this

    RunningRelay(Rouse rouse, String queue, String source, String destination, Broker broker) {
        this.rouse = rouse;
        this.queue = queue;
        this.source = source;
        this.name = "The relay from %s to %s".formatted(queue, destination);
        this.broker = broker;
        this.health = new Health(LOG, name, System::nanoTime);
        recovery.setKeepAliveTime(1, SECONDS);
        recovery.allowCoreThreadTimeOut(true);
        recovery.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    synchronized void start() {
        rouse.find(0); // a missing schema fails now, even if the broker is down and no worker starts
        try {
            connect();
            LOG.info("{} has started", name);
        } catch (BrokerException failure) {
            if (failure.isWrongUrl()) {
                throw new RouseException(name + " cannot start: " + failure.getMessage());
            }
            resumeAfter(health.failed(failure));
        }
    }

    @Override
    public void close() {
        recovery.shutdown();
        disconnect();
    }

    private void pause(BrokerException failure) {
        disconnect(); // first, so that the confirms of batches still under way do not count as a recovery
        resumeAfter(health.failed(failure));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // resume handles its own failures
    private void resumeAfter(Duration pause) {
        recovery.schedule(this::resume, pause.toNanos(), NANOSECONDS);
    }

    private synchronized void resume() {
        try {
            if (!recovery.isShutdown()) {
                connect();
            }
        } catch (BrokerException failure) {
            resumeAfter(health.failed(failure));
        } catch (IllegalStateException closed) { // the Rouse is closed, or the JVM is shutting down
            LOG.warn("{} has ended: {}", name, closed.getMessage());
        } catch (RuntimeException failure) { // as when the database is down too
            resumeAfter(health.failed(BrokerException.of(failure)));
        }
    }

    private synchronized void connect() throws BrokerException {
        Broker.Link link = link();
        try {
            Forwarder forwarder = new Forwarder(link, source, health, outage -> recovery.execute(() -> pause(outage)));
            Worker worker = rouse.worker()
                    .queues(queue)
                    .concurrency(broker.concurrency())
                    .handleAnyKind(broker.batchSize(), forwarder)
                    .start();
            session = new Session(link, worker);
        } catch (RuntimeException e) {
            link.close();
            throw e;
        }
    }

    private Broker.Link link() throws BrokerException {
        try {
            return broker.connect();
        } catch (RuntimeException unforeseen) {
            throw BrokerException.of(unforeseen);
        }
    }

    private synchronized void disconnect() {
        Session ending = session;
        session = null;
        if (ending != null) {
            try (Broker.Link _ = ending.link()) {
                ending.worker().close();
            } catch (RuntimeException e) { // it must not keep the relay from resuming
                LOG.debug("{} could not disconnect cleanly", name, e);
            }
        }
    }
}
