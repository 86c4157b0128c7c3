package dev.rouse.relay;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Cuts a socket unless it is closed in time. A write to a peer that has stopped reading has no timeout of its own. */
final class Watchdog implements AutoCloseable {
    /** Confirms for other batches must not keep one waiting until its handler times out, which uses attempts. */
    private static final Duration LONGEST_WATCH = Duration.ofMinutes(10);

    private final CompletableFuture<Boolean> overdue = new CompletableFuture<>();
    private final long began = System.nanoTime();
    private final Closeable socket;
    private final Duration patience;
    private final Supplier<Duration> sinceConfirm;

    Watchdog(Closeable socket) {
        this(socket, Broker.CONFIRM_TIMEOUT, () -> Broker.CONFIRM_TIMEOUT);
    }

    /** Its patience starts anew with each confirm. */
    Watchdog(Closeable socket, Duration patience, Supplier<Duration> sinceConfirm) {
        this.socket = socket;
        this.patience = patience;
        this.sinceConfirm = sinceConfirm;
        checkAfter(patience);
    }

    /** Why a call under this watch has failed. */
    BrokerException explain(Exception failure) {
        return overdue.getNow(false)
                ? BrokerException.outage("no confirm within " + patience.toSeconds() + " s")
                : BrokerException.of(failure);
    }

    @Override
    public void close() {
        overdue.complete(false);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a socket that cannot be closed is broken already
    private void checkAfter(Duration delay) {
        overdue.copy().completeOnTimeout(true, delay.toNanos(), NANOSECONDS).thenAccept(due -> {
            if (due) {
                check();
            }
        });
    }

    private void check() {
        Duration left = patience.minus(sinceConfirm.get());
        if (left.isPositive() && System.nanoTime() - began < LONGEST_WATCH.toNanos()) {
            checkAfter(left);
        } else if (overdue.complete(true)) {
            cut();
        }
    }

    private void cut() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
