package dev.rouse.chaos.testbed;

import dev.rouse.RouseException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** Polls for a condition that other processes bring about. */
public final class Wait {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private Wait() {}

    /** A question to a database that may be down, which counts as no. */
    public interface Condition {
        boolean holds() throws SQLException, IOException;
    }

    public static void until(String what, Condition condition) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        Exception lastFailure = null;
        while (Instant.now().isBefore(deadline)) {
            try {
                if (condition.holds()) {
                    return;
                }
            } catch (SQLException | RouseException e) {
                lastFailure = e;
            }
            Thread.sleep(25);
        }
        throw new IOException("Waited %d s in vain until %s".formatted(PATIENCE.toSeconds(), what), lastFailure);
    }
}
