package dev.rouse.benchmarks.harness;

import static java.util.Objects.requireNonNullElse;

import dev.rouse.benchmarks.agent.Protocol;
import dev.rouse.benchmarks.agent.Protocol.Order;
import dev.rouse.benchmarks.agent.Protocol.Produced;
import dev.rouse.benchmarks.agent.Protocol.Progress;
import dev.rouse.benchmarks.agent.Protocol.Runs;
import dev.rouse.benchmarks.agent.Protocol.Stamps;
import dev.rouse.benchmarks.agent.Protocol.Verb;
import dev.rouse.benchmarks.contender.Pull;
import dev.rouse.benchmarks.contender.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.json.JsonMapper;

/** The harness's end of the {@link Protocol}, for an agent in any language. */
public final class AgentProcess implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final Object NOTHING = Map.of();

    private final Process process;
    private final PrintWriter requests;
    private final BufferedReader replies;

    /** Returns once the agent has opened its contender. */
    AgentProcess(List<String> command, Settings settings) {
        try {
            process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new RunFailure("The agent did not start", e);
        }
        requests = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
        replies = process.inputReader(StandardCharsets.UTF_8);
        exchange(JSON.writeValueAsString(settings));
    }

    /** Makes a call of each agent at the same time. */
    public static void together(List<AgentProcess> agents, Consumer<AgentProcess> call) {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            agents.stream()
                    .map(agent -> CompletableFuture.runAsync(() -> call.accept(agent), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw new RunFailure("An agent failed", requireNonNullElse(e.getCause(), e));
        }
    }

    /** When the first of these workers started its first job. */
    public static long firstStartedAt(List<AgentProcess> workers) {
        return workers.stream()
                .mapToLong(worker -> worker.progress().firstStartedAt())
                .filter(time -> time > 0)
                .min()
                .orElseThrow();
    }

    /** Starts a worker whose jobs do nothing. */
    public void work() {
        work(Duration.ZERO);
    }

    /** Starts a worker whose jobs each sleep for {@code jobTime}. */
    public void work(Duration jobTime) {
        call(Verb.WORK, jobTime.toMillis(), Object.class);
    }

    void consume(Pull pull) {
        call(Verb.CONSUME, pull, Object.class);
    }

    public void stop() {
        call(Verb.STOP, NOTHING, Object.class);
    }

    public Stamps stamps() {
        return call(Verb.STAMPS, NOTHING, Stamps.class);
    }

    Produced produce(Order order) {
        return call(Verb.PRODUCE, order, Produced.class);
    }

    Progress progress() {
        return call(Verb.PROGRESS, NOTHING, Progress.class);
    }

    Runs runs() {
        return call(Verb.RUNS, NOTHING, Runs.class);
    }

    /** Lets the agent exit by itself if it will, so that a profiler can write its file. */
    @Override
    public void close() {
        requests.close();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join().destroyForcibly();
    }

    private <T> T call(Verb verb, Object argument, Class<T> replyType) {
        return JSON.readValue(exchange(verb + " " + JSON.writeValueAsString(argument)), replyType);
    }

    private String exchange(String request) {
        requests.println(request);
        try {
            for (String line = replies.readLine(); line != null; line = replies.readLine()) {
                if (line.startsWith(Protocol.REPLY)) {
                    return line.substring(Protocol.REPLY.length());
                }
                System.err.println(line);
            }
        } catch (IOException e) {
            throw new RunFailure("The agent's output broke off", e);
        }
        throw new RunFailure(
                "The agent exited with status " + process.onExit().join().exitValue());
    }
}
