package dev.rouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rouse.rig.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The command in a process of its own, with its output in files. */
final class Run implements AutoCloseable {
    final Process process;
    private final Path out;
    private final Path err;

    Run(Path folder, Map<String, String> environment, String... args) throws IOException {
        this(folder, environment, rouse(args));
    }

    /** Any other program. */
    Run(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        out = Files.createTempFile(folder, "out", "");
        err = Files.createTempFile(folder, "err", "");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment()
                .keySet()
                .removeAll(List.of("DATABASE_URL", "ROUSE_DASHBOARD_TOKEN", "ROUSE_METRICS_TOKEN"));
        builder.environment().putAll(environment);
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    /** The command line that starts Rouse. */
    static List<String> rouse(String... args) {
        List<String> command = new ArrayList<>(List.of(
                Programs.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        return command;
    }

    /** Writes all of its standard input. */
    Run input(String text) throws IOException {
        try (OutputStream input = process.getOutputStream()) {
            input.write(text.getBytes(UTF_8));
        }
        return this;
    }

    /** Waits for the end. */
    int status() {
        try {
            return process.waitFor();
        } catch (InterruptedException timeout) {
            process.destroyForcibly();
            throw new AssertionError("It did not end: " + err(), timeout);
        }
    }

    String out() {
        return read(out);
    }

    String err() {
        return read(err);
    }

    /** Sends SIGTERM and waits for the end. */
    @Override
    public void close() {
        process.toHandle().destroy();
        status();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
