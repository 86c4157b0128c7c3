package dev.rouse.engine.schedule;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Interrupts the thread that made it, unless that closes it in time. */
final class Alarm implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Alarm.class);

    private final Thread watched = Thread.currentThread();
    private final Thread timer;

    // Guarded by this.
    private boolean closed;
    private boolean rang;

    /** @param what the work that is watched, for the log */
    Alarm(String what, Duration time) {
        // Not a virtual thread, which busy handlers could keep waiting.
        timer = Thread.ofPlatform().daemon().name("rouse-alarm").start(() -> {
            try {
                Thread.sleep(time);
                ring(what + " has taken " + time.toSeconds() + " s, and is interrupted");
            } catch (InterruptedException _) {
                // it was closed in time
            }
        });
    }

    /** Takes its own interrupt back, so that what follows is not cut short too. */
    @Override
    public synchronized void close() {
        closed = true;
        timer.interrupt();
        if (rang) {
            Thread.interrupted();
        }
    }

    private synchronized void ring(String message) {
        if (!closed) {
            Exception where = new TimeoutException("The thread was here");
            where.setStackTrace(watched.getStackTrace());
            LOG.warn(message, where);
            rang = true;
            watched.interrupt();
        }
    }
}
