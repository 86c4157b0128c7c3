package dev.rouse.benchmarks.agent;

import dev.rouse.benchmarks.agent.Protocol.Order;
import dev.rouse.benchmarks.agent.Protocol.Produced;
import dev.rouse.benchmarks.contender.JobQueue;
import dev.rouse.benchmarks.contender.Payload;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** The threads that carry out one order. They take job numbers from one counter, so the numbers have no gaps. */
final class Producers {
    private static final long BACKLOG_WAIT_MICROS = 2_000;

    private final JobQueue queue;
    private final DataSource pool;
    private final Ledger ledger;
    private final Order order;
    private final Load load;
    private final String text;
    private final AtomicInteger taken = new AtomicInteger();

    Producers(JobQueue queue, DataSource pool, Ledger ledger, Order order) {
        this.queue = queue;
        this.pool = pool;
        this.ledger = ledger;
        this.order = order;
        load = order.load();
        text = randomLetters(load.textLength());
    }

    Produced run() throws InterruptedException, ExecutionException {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            long startedAt = Clock.micros();
            Callable<Integer> producer = () -> produce(startedAt);
            int jobs = 0;
            for (Future<Integer> produced : threads.invokeAll(Collections.nCopies(load.threads(), producer))) {
                jobs += produced.get();
            }
            return new Produced(jobs, startedAt, Clock.micros());
        }
    }

    private int produce(long startedAt) throws SQLException {
        int produced = 0;
        while (Clock.micros() - startedAt < order.millis() * 1_000) {
            if (backlogIsFull()) {
                pause(BACKLOG_WAIT_MICROS);
                continue;
            }
            int offset = taken.getAndAdd(load.batch());
            int count = Math.min(load.batch(), order.jobs() - offset);
            if (count <= 0) {
                break;
            }
            if (load.perSecond() > 0) {
                pause(startedAt + offset * 1_000_000L / load.perSecond() - Clock.micros());
            }
            send(order.first() + offset, count);
            produced += count;
        }
        return produced;
    }

    private boolean backlogIsFull() {
        return load.maxBacklog() > 0
                && order.first() + taken.get() - ledger.progress().handled() >= load.maxBacklog();
    }

    private void send(int first, int count) throws SQLException {
        switch (load.call()) {
            case BULK -> queue.enqueueAll(payloads(first, count), load.shape());
            case SINGLE -> {
                ledger.sending(first);
                queue.enqueue(new Payload(first, text));
            }
            case TRANSACTION -> sendInTransaction(first);
        }
    }

    private List<Payload> payloads(int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(n -> new Payload(n, text))
                .toList();
    }

    private void sendInTransaction(int n) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO business VALUES (?, ?)")) {
            connection.setAutoCommit(false);
            insert.setInt(1, n);
            insert.setString(2, text);
            insert.executeUpdate();
            queue.enqueueIn(connection, new Payload(n, text));
            pause(ThreadLocalRandom.current().nextLong(load.holdMillis() * 1_000L + 1));
            ledger.sending(n);
            connection.commit();
        }
    }

    /** Parks in a loop, because a pool or a queue may have left this thread a permit. */
    private static void pause(long micros) {
        long end = System.nanoTime() + micros * 1_000;
        for (long left = micros * 1_000; left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    /** Random, so that PostgreSQL cannot compress a large job into a small one. */
    private static String randomLetters(int length) {
        return new String(ThreadLocalRandom.current().ints(length, 'a', 'z' + 1).toArray(), 0, length);
    }
}
