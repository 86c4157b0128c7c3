package dev.rouse.chaos.soak;

import dev.rouse.chaos.testbed.Sql;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.HdrHistogram.Histogram;

/** Takes samples of this process and of the database. */
final class Sampler {
    private static final double MEGABYTE = 1e6;
    private static final String CONNECTIONS = """
            SELECT count(*) FROM pg_stat_activity
            WHERE backend_type = 'client backend' AND application_name <> 'observer'""";
    private static final String SIZE =
            "SELECT sum(%s(oid)) FROM pg_class WHERE relnamespace = 'rouse'::regnamespace AND relkind = 'r'";

    private final SteadyLoad load;
    private final Sql sql;
    private long lastNanos = System.nanoTime();

    Sampler(SteadyLoad load, Sql sql) {
        this.load = load;
        this.sql = sql;
    }

    /** A URL whose connections are left out of the count. */
    static String observerUrl(String url) {
        return url + "&ApplicationName=observer";
    }

    Sample take(double minute) throws SQLException, ExecutionException, InterruptedException {
        Histogram pickups = load.takePickups();
        long now = System.nanoTime();
        double rate = pickups.getTotalCount() * 1e9 / (now - lastNanos);
        lastNanos = now;
        return new Sample(
                minute,
                Map.of(
                        Metric.RATE, rate,
                        Metric.PICKUP_MEDIAN_MS, pickups.getValueAtPercentile(50) / 1000.0,
                        Metric.PICKUP_P99_MS, pickups.getValueAtPercentile(99) / 1000.0,
                        Metric.HEAP_MB, liveHeap() / MEGABYTE,
                        Metric.THREADS,
                                (double) ManagementFactory.getThreadMXBean().getThreadCount(),
                        Metric.CONNECTIONS, (double) sql.number(CONNECTIONS),
                        Metric.TABLES_MB, sql.number(SIZE.formatted("pg_table_size")) / MEGABYTE,
                        Metric.INDEXES_MB, sql.number(SIZE.formatted("pg_indexes_size")) / MEGABYTE));
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
