package dev.rouse.support;

import static dev.rouse.support.DatabaseTest.TASK;
import static dev.rouse.support.DatabaseTest.sql;

import com.zaxxer.hikari.HikariDataSource;
import dev.rouse.JobContext;
import dev.rouse.JobType;
import dev.rouse.Rouse;
import dev.rouse.rig.Programs;
import dev.rouse.support.DatabaseTest.Task;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * A worker in a JVM of its own, for tests that send it signals. Each of its handlers commits a row to the table
 * {@code started} when it begins, and one to {@code effect} together with its completion.
 */
public final class WorkerProcess implements AutoCloseable {
    public static final String TABLES =
            "CREATE TABLE started (job bigint, pid bigint); CREATE TABLE effect (job bigint, pid bigint)";

    /** Halts the JVM. */
    public static final JobType<Task> KILLER = JobType.of("killer", Task.class);

    /** Waits between its completion and its COMMIT for the advisory lock 1. */
    public static final JobType<Task> GATED = JobType.of("gated", Task.class);

    private static final long PID = ProcessHandle.current().pid();

    private final Process process;

    /** A {@link DatabaseTest#TASK} sleeps for its number of milliseconds. */
    public WorkerProcess(String url, Duration rescueAfter, int concurrency) throws IOException {
        process = new ProcessBuilder(
                        Programs.JAVA,
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.slf4j.simpleLogger.logFile=System.err",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WorkerProcess.class.getName(),
                        url,
                        rescueAfter.toString(),
                        String.valueOf(concurrency))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(new File("target/workers.log")))
                .start();
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Sends STOP, and on Linux waits until it has taken hold, since other threads run on until one has received it. */
    public void freeze() throws IOException, InterruptedException {
        signal("STOP");
        Path status = Path.of("/proc", String.valueOf(pid()), "status");
        DatabaseTest.eventually()
                .until(() -> !Files.exists(status) || Files.readString(status).contains("(stopped)"));
    }

    /** Sends a signal by its name, such as TERM. */
    public void signal(String name) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid()).start().waitFor();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void main(String[] args) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(args[0]);
        pool.setMinimumIdle(0);
        Rouse.builder(pool)
                .rescueAfter(Duration.parse(args[1]))
                .build()
                .worker()
                .concurrency(Integer.parseInt(args[2]))
                .handle(TASK, job -> {
                    noteStart(pool, job);
                    Thread.sleep(job.args().n());
                    job.completeWith(connection -> noteEffect(connection, job));
                })
                .handle(KILLER, job -> {
                    noteStart(pool, job);
                    Runtime.getRuntime().halt(1);
                })
                .handle(GATED, job -> completeAndWaitAtGate(pool, job))
                .start();
    }

    private static void completeAndWaitAtGate(DataSource pool, JobContext<Task> job) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            noteEffect(connection, job);
            job.completeOn(connection);
            noteStart(pool, job);
            sql(connection, "SELECT pg_advisory_xact_lock(1)");
            connection.commit();
        }
    }

    private static void noteStart(DataSource pool, JobContext<Task> job) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            sql(connection, "INSERT INTO started VALUES (?, ?)", job.id(), PID);
        }
    }

    private static void noteEffect(Connection connection, JobContext<Task> job) {
        sql(connection, "INSERT INTO effect VALUES (?, ?)", job.id(), PID);
    }
}
