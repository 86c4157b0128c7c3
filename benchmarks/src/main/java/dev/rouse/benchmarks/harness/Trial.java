package dev.rouse.benchmarks.harness;

import com.zaxxer.hikari.HikariDataSource;
import dev.rouse.Rouse;
import dev.rouse.benchmarks.agent.Clock;
import dev.rouse.benchmarks.agent.Ledger;
import dev.rouse.benchmarks.agent.Load;
import dev.rouse.benchmarks.agent.Protocol.Order;
import dev.rouse.benchmarks.agent.Protocol.Produced;
import dev.rouse.benchmarks.agent.Protocol.Runs;
import dev.rouse.benchmarks.contender.Contender;
import dev.rouse.benchmarks.contender.Payload;
import dev.rouse.benchmarks.contender.Pull;
import dev.rouse.benchmarks.contender.Settings;
import dev.rouse.benchmarks.contender.Tables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One run of one contender, in a database and in processes of its own. It numbers the jobs and accounts for them. */
public final class Trial implements AutoCloseable {
    private static final Settings DEFAULTS = new Settings(Map.of("share", "1", "stamped", "0"));
    private static final int WARM_UP_JOBS = 30_000;
    private static final int FIRST_PARKED = Ledger.CAPACITY / 2;
    private static final Duration NO_TIME_LIMIT = Duration.ofDays(1);

    private final Contender contender;
    private final Settings settings;
    private final double scale;
    private final String url;
    private final Route route;
    private final Session database;
    private final Agents agents;
    private final List<Runs> deliveries = new ArrayList<>();
    private final List<Runnable> cleanUps = new ArrayList<>();
    private Tables tables;
    private CommitProbe probe;
    private int enqueued;
    private int parked;
    private int dead;
    private int historyChange;

    public Trial(Server server, Launcher launcher, Contender contender, Settings settings, double scale) {
        url = server.freshDatabase();
        route = Route.to(url, settings);
        this.contender = contender;
        this.settings = DEFAULTS.with(settings.values()).with(Map.of("url", route.url()));
        agents = new Agents(launcher, contender);
        this.scale = scale;
        database = connect();
        database.execute("CREATE TABLE business (id int PRIMARY KEY, note text NOT NULL)");
        tables = contender.tables();
        probe = new CommitProbe(url, tables.unfinished());
    }

    /** The contender's, the scenario's and the user's. Among them is the {@code url} that the agents get. */
    public Settings settings() {
        return settings;
    }

    /** A scenario's job count, scaled as the user asked, and cut to a slow contender's share. */
    public int scaled(int jobs) {
        return (int) Math.max(1, Math.round(jobs * scale * settings.decimal("share")));
    }

    public Duration scaled(Duration time) {
        return Duration.ofMillis(scaled(Math.toIntExact(time.toMillis())));
    }

    /** Never scaled up. */
    public int warmUpJobs() {
        return (int) Math.ceil(settings.integer("warmUp", WARM_UP_JOBS) * Math.min(1, scale));
    }

    /** Bulk enqueueing with the contender's own thread count and batch size. */
    public Load bulk() {
        return Load.bulk(settings.integer("producers"), settings.integer("batch"));
    }

    public Session connect() {
        return new Session(url);
    }

    /** A Rouse in the harness's own process, for calls whose work is the database's. */
    public Rouse rouse() {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(route.url());
        Rouse rouse = Rouse.builder(pool).build();
        onClose(rouse::close);
        onClose(pool::close);
        return rouse;
    }

    /** Sets a server parameter for the agents that start after this call. */
    public void setParameter(String name, String value) {
        database.execute("ALTER DATABASE %s SET %s = '%s'".formatted(Server.DATABASE, name, value));
    }

    /** Makes each commit take a millisecond longer, which commits that come together share, as on a slower disk. */
    public void slowDownFlushes() {
        setParameter("commit_delay", "1000");
        setParameter("commit_siblings", "0");
    }

    public AgentProcess start() {
        return start(Map.of());
    }

    /** Starts an agent with the settings that the scenario dictates in place of the contender's own. */
    public AgentProcess start(Map<String, ?> dictated, String... jvmOptions) {
        return agents.start(settings.with(dictated), List.of(jvmOptions));
    }

    public Produced enqueue(AgentProcess agent, Load load, int jobs) {
        return enqueue(agent, new Order(load, enqueued, jobs, NO_TIME_LIMIT.toMillis()));
    }

    public Produced enqueue(AgentProcess agent, Load load, Duration time) {
        return enqueue(agent, new Order(load, enqueued, Ledger.CAPACITY - enqueued, time.toMillis()));
    }

    private Produced enqueue(AgentProcess agent, Order order) {
        Produced produced = agent.produce(order);
        enqueued += produced.jobs();
        return produced;
    }

    public int enqueued() {
        return enqueued;
    }

    /** Enqueues jobs that must never run, before any others. Nothing waits for them, and the audit expects them. */
    public void park(AgentProcess agent, Load load, int jobs) {
        parked += agent.produce(new Order(load, FIRST_PARKED + parked, jobs, NO_TIME_LIMIT.toMillis()))
                .jobs();
        String lastId =
                "SELECT max(id) FROM (%s) AS job".formatted(contender.tables().unfinished());
        tables = contender.tables().after(database.query(lastId, Long.class));
        probe.close();
        probe = new CommitProbe(url, tables.unfinished());
    }

    /** Gives the agent's compiler a first look at the contender's code. Leaves no job and no worker behind. */
    public void warmUp(AgentProcess agent) throws InterruptedException {
        warmUp(agent, bulk(), warmUpJobs());
    }

    public void warmUp(AgentProcess agent, Load load, int jobs) throws InterruptedException {
        enqueue(agent, load, jobs);
        agent.work();
        awaitFinished();
        agent.stop();
    }

    /** Does now the upkeep that loading has made due, so that it does not fall into some runs and not others. */
    public void settle() {
        database.execute("VACUUM ANALYZE");
        database.execute("CHECKPOINT");
    }

    /** Starts a worker, and returns its jobs per second from the first handler's start to the last commit. */
    public double drain(AgentProcess agent, Duration jobTime) throws InterruptedException {
        return drain(List.of(agent), jobTime);
    }

    /** The same for several workers, which start together. */
    public double drain(List<AgentProcess> workers, Duration jobTime) throws InterruptedException {
        return drain(workers, worker -> worker.work(jobTime));
    }

    /** The same for consumers of messages, which it then stops. */
    public double drain(AgentProcess agent, Pull pull) throws InterruptedException {
        double rate = drain(List.of(agent), consumer -> consumer.consume(pull));
        agent.stop();
        return rate;
    }

    private double drain(List<AgentProcess> workers, Consumer<AgentProcess> start) throws InterruptedException {
        int backlog = enqueued - agents.handled();
        AgentProcess.together(workers, start);
        long finishedAt = awaitFinished();
        return backlog * 1e6 / (finishedAt - AgentProcess.firstStartedAt(workers));
    }

    /** Waits for every job enqueued so far, and returns the {@link Clock} time of the last outcome's commit. */
    public long awaitFinished() throws InterruptedException {
        awaitHandled(enqueued);
        return awaitCommitted();
    }

    /** The same where no handler runs. It is costly, so call it only when the end is near. */
    public long awaitCommitted() throws InterruptedException {
        return probe.awaitAllCommitted();
    }

    /** Waits until this many handlers have returned since the run began. */
    public void awaitHandled(int jobs) throws InterruptedException {
        agents.awaitHandled(jobs);
    }

    /** When each handler ran. Every agent must have the setting {@code stamped}, large enough for all the jobs. */
    public Timeline timeline() {
        return new Timeline(enqueued, agents.stamps());
    }

    /** Tells the audit that the jobs are messages, which leave no history. */
    public void expectNoHistory() {
        tables = new Tables(tables.unfinished(), tables.numbers(), Optional.empty(), tables.dead());
    }

    /** Tells the audit that so many jobs are meant to use up their attempts. */
    public void expectDead(int jobs) {
        dead += jobs;
    }

    /** Tells the audit that successes have been copied into the history or, if negative, pruned from it. */
    public void expectHistoryChangedBy(int jobs) {
        historyChange += jobs;
    }

    /** Gives the audit the bodies that a broker holds. Each counts as a run of its job. */
    public void delivered(List<String> bodies) {
        Ledger ledger = new Ledger(0);
        bodies.forEach(body -> ledger.started(Payload.parse(body).n()));
        deliveries.add(ledger.runs());
    }

    /** Fails the run unless each job ran once and the database agrees or, if no job ran, the database holds each. */
    public void audit() {
        agents.stopWorkers();
        Audit audit = new Audit(enqueued);
        if (agents.handled() == 0 && deliveries.isEmpty()) {
            audit.allStored(database, tables);
        } else {
            audit.ranOnce(
                    Stream.concat(agents.runs().stream(), deliveries.stream()).toList());
            audit.allFinished(database, tables, dead, historyChange);
        }
        if (parked > 0) {
            Audit.stillParked(parked, database, contender.tables());
        }
    }

    /** Ends something that the agents use, once they have exited. */
    public void onClose(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    @Override
    public void close() {
        agents.close();
        cleanUps.forEach(Runnable::run);
        route.close();
        probe.close();
        database.close();
    }
}
