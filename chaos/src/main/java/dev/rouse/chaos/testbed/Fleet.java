package dev.rouse.chaos.testbed;

import dev.rouse.rig.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The worker processes. Each has a seat, which a new process takes when it is killed. */
public final class Fleet {
    public static final int SEATS = 3;

    private final Processes processes;
    private final Class<?> main;
    private final String url;
    private final Path directory;
    private final List<Process> seats = new ArrayList<>();

    /** Starts {@code main} for each seat, with the URL, the seat's number and the directory as arguments. */
    public Fleet(Processes processes, Class<?> main, String url, Path directory) throws IOException {
        this.processes = processes;
        this.main = main;
        this.url = url;
        this.directory = directory;
        for (int seat = 0; seat < SEATS; seat++) {
            seats.add(launch(seat));
        }
    }

    public long pid(int seat) {
        return seats.get(seat).pid();
    }

    public void killAndReplace(int seat) throws IOException {
        Processes.kill(seats.get(seat));
        seats.set(seat, launch(seat));
    }

    public void freeze(int seat, Duration length) throws IOException, InterruptedException {
        Processes.signal(seats.get(seat), "STOP");
        Thread.sleep(length);
        Processes.signal(seats.get(seat), "CONT");
    }

    /** Kills the workers, so that they neither tidy up what a check should find nor write while it reads. */
    public void stop() {
        seats.forEach(Processes::kill);
    }

    private Process launch(int seat) throws IOException {
        List<String> command = List.of(
                Programs.JAVA,
                "-Xmx256m",
                // These processes are short-lived, so a quick start matters most.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                url,
                String.valueOf(seat),
                directory.toString());
        return processes.start(command, directory.resolve("worker-" + seat + ".log"));
    }
}
