package dev.rouse.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    private static final Duration PATIENCE = Duration.ofMillis(50);

    @Test
    void itCutsOnlyOnceTheConfirmsHaveStopped() throws IOException {
        AtomicReference<Duration> sinceConfirm = new AtomicReference<>(Duration.ZERO);
        try (Socket socket = new Socket();
                Watchdog watchdog = new Watchdog(socket, PATIENCE, sinceConfirm::get)) {
            await().during(PATIENCE.multipliedBy(5)).until(() -> !socket.isClosed());

            sinceConfirm.set(PATIENCE);

            await().until(socket::isClosed);
            assertThat(watchdog.explain(new IOException())).hasMessageContaining("no confirm");
        }
    }
}
