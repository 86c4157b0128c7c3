package dev.rouse.chaos.load;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The seeded, endless series of batches, dealt out at a rate. */
final class Workload {
    private static final List<Batch.Route> ROUTES = List.of(Batch.Route.values());

    // Of the batches whose jobs are tied to others, which come to about a tenth of all jobs.
    private static final double TIED_SHARE = 0.16;
    private static final int MOST_TIED_JOBS = 30;
    private static final List<Role> TIED_ROLES = List.copyOf(EnumSet.complementOf(EnumSet.of(Role.FREE)));
    private static final List<Batch.Route> TIED_ROUTES = List.of(
            Batch.Route.BULK, Batch.Route.BULK, Batch.Route.TRANSACTION, Batch.Route.TRANSACTION, Batch.Route.ROLLBACK);

    private final Random random;
    private int keys;
    private double jobsPerSecond = 1000;
    private long nextTurn = System.nanoTime();

    Workload(long seed) {
        random = new Random(seed);
    }

    synchronized void pace(double jobsPerSecond) {
        this.jobsPerSecond = jobsPerSecond;
    }

    /** Waits for the next batch's turn. Time lost to an outage is not made up in a burst. */
    synchronized Batch next() throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(nextTurn - System.nanoTime());
        Role role = random.nextDouble() < TIED_SHARE ? pick(TIED_ROLES) : Role.FREE;
        Batch.Route route = pick(role == Role.FREE ? ROUTES : TIED_ROUTES);
        int size = role == Role.FREE ? 1 + random.nextInt(route.mostJobs) : random.nextInt(2, MOST_TIED_JOBS + 1);
        List<Task> tasks = new ArrayList<>();
        while (tasks.size() < size) {
            boolean callback = role == Role.FAN_IN && tasks.size() == size - 1;
            tasks.add(new Task(
                    keys++,
                    callback ? Behaviour.WRITES : behaviour(role),
                    System.currentTimeMillis(),
                    role,
                    random.nextInt(role.groups),
                    callback ? tasks.stream().map(Task::key).toList() : parents(role, tasks)));
        }
        nextTurn = System.nanoTime() + (long) (size * 1e9 / jobsPerSecond);
        return new Batch(route, tasks);
    }

    private Behaviour behaviour(Role role) {
        Behaviour drawn = Behaviour.draw(random);
        return role.allows(drawn) ? drawn : Behaviour.PLAIN;
    }

    private List<Integer> parents(Role role, List<Task> earlier) {
        return role == Role.WORKFLOW && !earlier.isEmpty()
                ? Stream.of(pick(earlier).key(), pick(earlier).key()).distinct().toList()
                : List.of();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
