package dev.rouse.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rouse.chaos.fault.Fault;
import dev.rouse.chaos.fault.FaultType;
import dev.rouse.chaos.fault.Incident;
import dev.rouse.chaos.ledger.Findings;
import dev.rouse.chaos.ledger.Violation;
import dev.rouse.chaos.load.Role;
import dev.rouse.chaos.testbed.Fleet;
import dev.rouse.chaos.testbed.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChaosRunTest {
    @Test
    void everyPromiseHoldsThroughEachTypeOfFault() throws Exception {
        Findings findings = run("sound", 30_000, Fault.plan(1, FaultType.values().length), sql -> {});

        assertThat(findings.violations()).isEmpty();
        assertThat(findings.incidents()).extracting(Incident::type).containsExactlyInAnyOrder(FaultType.values());
        assertThat(findings.committed()).isGreaterThanOrEqualTo(30_000);
        assertThat(findings.committedByRole()).containsOnlyKeys(Role.values());
        assertThat(findings.duplicates()).isPositive();
        assertThat(findings.uncommitted()).isPositive();
        assertThat(findings.repeats()).isNotEmpty();
    }

    @Test
    void withoutFencingAThawedWorkerWritesTwiceAndWithoutLimitsTooManyRun() throws Exception {
        Findings findings = run("unfenced", 40_000, onEachWorker(FaultType.LONG_FREEZE), sql -> {
            rewrite(sql, "rouse.complete", "RAISE EXCEPTION", "RAISE DEBUG");
            sql.execute("DELETE FROM rouse.job_limit");
        });

        assertThat(findings.violations())
                .extracting(Violation::rule)
                .contains(
                        Violation.Rule.DOUBLED_WRITE,
                        Violation.Rule.CONCURRENCY_EXCEEDED,
                        Violation.Rule.RATE_EXCEEDED);
    }

    @Test
    void withoutRescueAKilledWorkersJobsAreStuck() throws Exception {
        Findings findings = run(
                "unrescued",
                15_000,
                onEachWorker(FaultType.KILL),
                sql -> rewrite(sql, "rouse.silent_workers", "w.id <> rescuer", "false"));

        assertThat(findings.violations()).extracting(Violation::rule).contains(Violation.Rule.STUCK_JOB);
    }

    /** The ledger and the logs are kept, since a failure is understood from them. */
    private static Findings run(String name, int jobs, List<Fault> faults, ChaosRun.Setup setup) throws Exception {
        Path directory = Path.of("target", "test-runs", name).toAbsolutePath();
        Findings findings = new ChaosRun(1, jobs, faults, directory).execute(setup, incident -> {});
        assertThat(ProcessHandle.current().descendants())
                .as("processes left behind")
                .isEmpty();
        return findings;
    }

    private static List<Fault> onEachWorker(FaultType type) {
        Random random = new Random(1);
        return IntStream.range(0, Fleet.SEATS)
                .mapToObj(seat -> Fault.draw(type, seat, random))
                .toList();
    }

    private static void rewrite(Sql sql, String function, String sound, String broken) throws SQLException {
        String definition = sql.text("SELECT pg_get_functiondef('%s'::regproc)".formatted(function));
        assertThat(definition).contains(sound);
        sql.execute(definition.replace(sound, broken));
    }
}
