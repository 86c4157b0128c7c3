package dev.rouse.benchmarks.contender;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A job queue under test, or a baseline. Its settings are in the resource {@code NAME.properties}. */
public record Contender(String name, Adapter adapter, Tables tables) {
    public static final Contender ROUSE = new Contender("rouse", new Java(RouseQueue::open), RouseQueue.TABLES);
    public static final Contender GRAPHILE = new Contender(
            "graphile",
            new Node("graphile.js"),
            new Tables(
                    "SELECT 1 FROM graphile_worker._private_jobs WHERE is_available OR locked_at IS NOT NULL",
                    "SELECT (payload ->> 'n')::int FROM graphile_worker._private_jobs",
                    Optional.empty(),
                    Optional.of("SELECT 1 FROM graphile_worker._private_jobs WHERE attempts >= max_attempts")));
    public static final Contender PG_BOSS = new Contender(
            "pg-boss",
            new Node("pg-boss.js"),
            new Tables(
                    "SELECT 1 FROM pgboss.job WHERE state <> 'completed'",
                    "SELECT (data ->> 'n')::int FROM pgboss.job",
                    Optional.of("SELECT 1 FROM pgboss.job WHERE state = 'completed'")));
    public static final Contender DB_SCHEDULER =
            new Contender("db-scheduler", new Java(DbSchedulerQueue::new), DbSchedulerQueue.TABLES);
    public static final Contender JOBRUNR = new Contender("jobrunr", new Java(JobRunrQueue::new), JobRunrQueue.TABLES);
    public static final Contender QUARTZ = new Contender("quartz", new Java(QuartzQueue::new), QuartzQueue.TABLES);
    public static final Contender TEXTBOOK =
            new Contender("textbook", new Java(TextbookQueue::new), TextbookQueue.TABLES);

    public static final Contender PGMQ =
            new Contender("pgmq-design", new Java((pool, _) -> PgmqDesign.install(pool)), PgmqDesign.TABLES);
    public static final Contender CLIENT = new Contender(
            "client",
            new Java((_, settings) -> BrokerClient.at(URI.create(settings.text("broker")))),
            BrokerClient.TABLES);

    /** Those that can run any scenario of plain jobs. */
    public static final List<Contender> JOB_QUEUES =
            List.of(ROUSE, GRAPHILE, PG_BOSS, DB_SCHEDULER, JOBRUNR, QUARTZ, TEXTBOOK);

    private static final List<Contender> ALL =
            Stream.concat(JOB_QUEUES.stream(), Stream.of(PGMQ, CLIENT)).toList();

    public static Contender named(String name) {
        return ALL.stream()
                .filter(contender -> contender.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'%s' is not one of %s"
                        .formatted(name, ALL.stream().map(Contender::name).toList())));
    }

    /** The code that drives a contender, in the contender's own language. */
    public sealed interface Adapter {}

    public record Java(JobQueue.Factory factory) implements Adapter {}

    /** A module in the folder {@code node}. */
    public record Node(String module) implements Adapter {}
}
