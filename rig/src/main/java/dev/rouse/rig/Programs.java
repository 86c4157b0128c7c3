package dev.rouse.rig;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Finds the programs that are installed on this machine. */
public final class Programs {
    /** The launcher of this JVM. */
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** Debian's rabbitmq-server on the PATH is a wrapper for the system's node, and its pgbouncer is in /usr/sbin. */
    private static final String FOLDERS =
            String.join(File.pathSeparator, "/usr/lib/rabbitmq/bin", System.getenv("PATH"), "/usr/sbin");

    private Programs() {}

    public static Optional<Path> find(String name) {
        return Stream.of(FOLDERS.split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Skips the test if the program is missing, but fails it in CI, where a skip would go unseen. */
    public static Path require(String name) {
        String missing = name + " is not on the PATH; install it to run this test";
        return find(name)
                .orElseThrow(() -> System.getenv("CI") == null
                        ? new TestAbortedException(missing)
                        : new IllegalStateException(missing));
    }
}
