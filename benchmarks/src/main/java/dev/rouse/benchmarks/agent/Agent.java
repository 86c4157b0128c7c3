package dev.rouse.benchmarks.agent;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.rouse.benchmarks.agent.Protocol.Order;
import dev.rouse.benchmarks.agent.Protocol.Verb;
import dev.rouse.benchmarks.contender.Contender;
import dev.rouse.benchmarks.contender.JobQueue;
import dev.rouse.benchmarks.contender.Pull;
import dev.rouse.benchmarks.contender.Settings;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import javax.sql.DataSource;
import tools.jackson.databind.json.JsonMapper;

/** A process that hosts one Java contender, and answers the {@link Protocol} until its standard input ends. */
public final class Agent {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final Object DONE = Map.of();

    private final JobQueue queue;
    private final DataSource pool;
    private final Settings settings;
    private final Ledger ledger;
    private AutoCloseable worker = () -> {};

    private Agent(JobQueue queue, DataSource pool, Settings settings) {
        this.queue = queue;
        this.pool = pool;
        this.settings = settings;
        ledger = new Ledger(settings.integer("stamped"));
    }

    /** Takes the contender's name. The first line of input holds the settings, among them the database's URL. */
    public static void main(String[] args) {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Contender.Java adapter = (Contender.Java) Contender.named(args[0]).adapter();
        try {
            Settings settings = JSON.readValue(input.readLine(), Settings.class);
            try (HikariDataSource pool = pool(settings);
                    JobQueue queue = adapter.factory().open(pool, settings)) {
                new Agent(queue, pool, settings).serve(input);
            }
        } catch (Exception e) {
            // A contender's threads would keep the process alive, and the harness waiting.
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
            System.exit(1);
        }
        System.exit(0);
    }

    private static HikariDataSource pool(Settings settings) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(settings.text("url"));
        config.setMaximumPoolSize(settings.integer("pool"));
        config.addDataSourceProperty("reWriteBatchedInserts", String.valueOf(settings.enabled("rewriteBatches")));
        config.setConnectionInitSql(settings.values().get("initSql"));
        return new HikariDataSource(config);
    }

    private void serve(BufferedReader input) throws Exception {
        reply(DONE);
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] request = line.split(" ", 2);
            reply(answer(Verb.valueOf(request[0]), request[1]));
        }
        stop();
    }

    private Object answer(Verb verb, String json) throws Exception {
        return switch (verb) {
            case PRODUCE -> new Producers(queue, pool, ledger, JSON.readValue(json, Order.class)).run();
            case WORK -> work(Long.parseLong(json));
            case CONSUME -> consume(JSON.readValue(json, Pull.class));
            case STOP -> stop();
            case PROGRESS -> ledger.progress();
            case RUNS -> ledger.runs();
            case STAMPS -> ledger.stamps();
        };
    }

    private Object work(long sleepMillis) {
        ledger.workerStarting();
        worker = queue.work(new Handler(ledger, settings, sleepMillis));
        return DONE;
    }

    private Object consume(Pull pull) {
        ledger.workerStarting();
        worker = queue.consume(pull, new Handler(ledger, settings, 0));
        return DONE;
    }

    private Object stop() throws Exception {
        worker.close();
        worker = () -> {};
        return DONE;
    }

    private static void reply(Object value) {
        System.out.println(Protocol.REPLY + JSON.writeValueAsString(value));
    }
}
