package dev.rouse.chaos.testbed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Owns every process of a run, and ends them all when it is closed or the JVM is told to stop. */
public final class Processes implements AutoCloseable {
    private final Thread onShutdown = new Thread(this::killAll);
    private final List<Process> started = new ArrayList<>(); // guarded by this
    private boolean closed; // guarded by this

    public Processes() {
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    synchronized Process start(List<String> command, Path log) throws IOException {
        if (closed) {
            throw new IOException("The run is ending");
        }
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        started.removeIf(earlier -> !earlier.isAlive());
        started.add(process);
        return process;
    }

    /** Sends a signal that Java has no call for. */
    static void signal(Process process, String signal) throws IOException, InterruptedException {
        String command = "kill -s %s %d".formatted(signal, process.pid());
        if (new ProcessBuilder("sh", "-c", command).start().waitFor() != 0) {
            throw new IOException(command + " failed");
        }
    }

    /** Sends SIGKILL, which also ends a frozen process, to a process and its children. */
    static void kill(Process process) {
        // Children first, or a server's backends would have time to say goodbye to their clients.
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        process.onExit().join();
    }

    @Override
    public void close() {
        killAll();
        Runtime.getRuntime().removeShutdownHook(onShutdown);
    }

    private synchronized void killAll() {
        closed = true;
        started.stream().filter(Process::isAlive).forEach(Processes::kill);
    }
}
