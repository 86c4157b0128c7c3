package dev.rouse.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rouse.benchmarks.agent.Clock;
import dev.rouse.benchmarks.contender.Tables;
import dev.rouse.embedded.EmbeddedServer;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DatabaseChecksTest {
    private static final Tables TABLES =
            new Tables("SELECT n AS id FROM live", "SELECT n FROM live", Optional.of("SELECT 1 FROM history"));

    private static EmbeddedServer server;
    private static Session database;

    private final Audit twoJobs = new Audit(2);

    @BeforeAll
    static void startServer() throws IOException {
        server = EmbeddedServer.builder().start();
        database = new Session(server.url());
        database.execute("CREATE TABLE live (n int); CREATE TABLE history (n int)");
    }

    @AfterAll
    static void stopServer() throws IOException {
        database.close();
        server.close();
    }

    @BeforeEach
    void emptyTables() {
        database.execute("TRUNCATE live, history");
    }

    @Test
    void aDrainPassesOnlyWithEverySuccessRecordedAndNothingLeft() {
        database.execute("INSERT INTO history VALUES (0); INSERT INTO live VALUES (1)");
        assertThatThrownBy(() -> twoJobs.allFinished(database, TABLES, 0, 0)).hasMessageContaining("unfinished");

        database.execute("DELETE FROM live");
        assertThatThrownBy(() -> twoJobs.allFinished(database, TABLES, 0, 0)).hasMessageContaining("successes");

        database.execute("INSERT INTO history VALUES (1)");
        assertThatNoException().isThrownBy(() -> twoJobs.allFinished(database, TABLES, 0, 0));
    }

    @Test
    void aDeadJobFailsTheRunUnlessItWasMeantToDie() {
        Tables withDead = new Tables(TABLES.unfinished(), TABLES.numbers(), Optional.empty(), Optional.of("SELECT 1"));

        assertThatThrownBy(() -> twoJobs.allFinished(database, withDead, 0, 0)).hasMessageContaining("dead jobs");
        assertThatNoException().isThrownBy(() -> twoJobs.allFinished(database, withDead, 1, 0));
    }

    @Test
    void anEnqueuePassesOnlyWithEachJobStoredOnce() {
        database.execute("INSERT INTO live VALUES (0), (0)");
        assertThatThrownBy(() -> twoJobs.allStored(database, TABLES)).hasMessageContaining("distinct");

        database.execute("INSERT INTO live VALUES (1)");
        assertThatThrownBy(() -> twoJobs.allStored(database, TABLES)).hasMessageContaining("found 3");

        database.execute("TRUNCATE live; INSERT INTO live VALUES (0), (1)");
        assertThatNoException().isThrownBy(() -> twoJobs.allStored(database, TABLES));
    }

    @Test
    void parkedJobsMustStayAndHideNoLaterOne() {
        database.execute("INSERT INTO history VALUES (0), (1); INSERT INTO live VALUES (7), (8)");
        assertThatThrownBy(() -> twoJobs.allFinished(database, TABLES.after(7), 0, 0))
                .hasMessageContaining("found 1");

        database.execute("DELETE FROM live WHERE n = 8");
        assertThatNoException().isThrownBy(() -> twoJobs.allFinished(database, TABLES.after(7), 0, 0));
        assertThatThrownBy(() -> Audit.stillParked(2, database, TABLES)).hasMessageContaining("parked");
    }

    @Test
    void theClockRunsUntilTheLastOutcomeIsCommitted() throws InterruptedException {
        database.execute("INSERT INTO live VALUES (0)");
        try (CommitProbe probe = new CommitProbe(server.url(), TABLES.unfinished())) {
            long before = Clock.micros();
            CompletableFuture<Void> slowCommit = CompletableFuture.runAsync(
                    () -> database.execute("BEGIN; DELETE FROM live; SELECT pg_sleep(0.3); COMMIT"));

            assertThat(probe.awaitAllCommitted() - before).isGreaterThanOrEqualTo(300_000);
            slowCommit.join();
        }
    }

    @Test
    void theTimeThatTheProbeSpendsReadingIsNotCharged() throws InterruptedException {
        try (CommitProbe probe = new CommitProbe(server.url(), "SELECT FROM pg_sleep(0.3) AS nap WHERE nap IS NULL")) {
            long committedAt = probe.awaitAllCommitted();

            assertThat(Clock.micros() - committedAt).isGreaterThanOrEqualTo(300_000);
        }
    }
}
