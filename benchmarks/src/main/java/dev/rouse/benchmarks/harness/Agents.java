package dev.rouse.benchmarks.harness;

import dev.rouse.benchmarks.agent.Clock;
import dev.rouse.benchmarks.agent.Protocol.Runs;
import dev.rouse.benchmarks.agent.Protocol.Stamps;
import dev.rouse.benchmarks.contender.Contender;
import dev.rouse.benchmarks.contender.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The processes of one trial, and what they have done between them. */
final class Agents implements AutoCloseable {
    private static final Duration MAX_STANDSTILL = Duration.ofMinutes(1);
    private static final long MIN_POLL_MILLIS = 2;
    private static final long MAX_POLL_MILLIS = 50;

    private final Launcher launcher;
    private final Contender contender;
    private final List<AgentProcess> all = new ArrayList<>();

    Agents(Launcher launcher, Contender contender) {
        this.launcher = launcher;
        this.contender = contender;
    }

    AgentProcess start(Settings settings, List<String> jvmOptions) {
        AgentProcess agent = new AgentProcess(launcher.command(contender, settings, jvmOptions), settings);
        all.add(agent);
        return agent;
    }

    /** How many handlers have returned. */
    int handled() {
        return all.stream().mapToInt(agent -> agent.progress().handled()).sum();
    }

    void awaitHandled(int jobs) throws InterruptedException {
        int handled = handled();
        long advancedAt = Clock.micros();
        long pollMillis = MIN_POLL_MILLIS;
        while (handled < jobs) {
            Thread.sleep(pollMillis);
            int advance = handled() - handled;
            long waitedMillis = (Clock.micros() - advancedAt) / 1_000;
            if (advance > 0) {
                handled += advance;
                advancedAt = Clock.micros();
                // Asking often would steal processor time, and asking seldom would see the end late.
                long millisLeft = (jobs - handled) * pollMillis / advance;
                pollMillis = Math.clamp(millisLeft / 8, MIN_POLL_MILLIS, MAX_POLL_MILLIS);
            } else if (waitedMillis > MAX_STANDSTILL.toMillis()) {
                throw new RunFailure("Work stood still after %s of %s jobs".formatted(handled, jobs));
            }
        }
    }

    List<Stamps> stamps() {
        return all.stream().map(AgentProcess::stamps).toList();
    }

    List<Runs> runs() {
        return all.stream().map(AgentProcess::runs).toList();
    }

    void stopWorkers() {
        all.forEach(AgentProcess::stop);
    }

    @Override
    public void close() {
        all.forEach(AgentProcess::close);
    }
}
