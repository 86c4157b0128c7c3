package dev.rouse.benchmarks;

import static java.util.Objects.requireNonNullElse;

import dev.rouse.benchmarks.contender.Contender;
import dev.rouse.benchmarks.harness.Launcher;
import dev.rouse.benchmarks.harness.Server;
import dev.rouse.benchmarks.report.Chart;
import dev.rouse.benchmarks.report.Printer;
import dev.rouse.benchmarks.report.Report;
import dev.rouse.benchmarks.report.Summary;
import dev.rouse.benchmarks.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;

/** The command behind {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        description =
                "Measures Rouse beside other job queues. Exits with 1 if a run fails, but not for a missed target.",
        footer = "%nBENCHMARK_JAVA_OPTS holds extra options for the contenders' JVMs.",
        sortOptions = false)
public final class Main implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--list", description = "Lists the scenarios.")
    private boolean list;

    @Option(names = "--draw", paramLabel = "FILE", description = "Draws a results file as SVG charts, beside it.")
    private @Nullable Path toDraw;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--home", hidden = true)
    private Path home = Path.of("benchmarks");

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .registerConverter(Contender.class, Contender::named)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (list) {
            Scenario.all()
                    .forEach(scenario -> System.out.printf("%-24s %s%n", scenario.name(), scenario.description()));
            return CommandLine.ExitCode.OK;
        }
        if (toDraw != null) {
            return draw(toDraw);
        }
        try {
            options.validate();
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            return CommandLine.ExitCode.USAGE;
        }
        try (Server server = Server.tuned()) {
            return run(server) ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
        }
    }

    private static int draw(Path results) throws IOException {
        try {
            List<Path> charts = Chart.draw(Report.read(results), results.resolveSibling(""));
            charts.forEach(chart -> System.out.println("Wrote " + chart));
            if (!charts.isEmpty()) {
                return CommandLine.ExitCode.OK;
            }
            System.err.println(results + " has nothing to draw. Run wide, drain, sustained or an enqueue scenario.");
        } catch (JacksonException e) {
            System.err.println(results + " cannot be read as results: " + requireNonNullElse(e.getCause(), e));
        }
        return CommandLine.ExitCode.USAGE;
    }

    /** Returns whether every run passed its checks. */
    private boolean run(Server server) throws IOException, InterruptedException {
        List<Summary> summaries = new ArrayList<>();
        Report report = new Report(machine(), server.facts(), options.scale, options.overrides, summaries);
        System.out.println(report.machine());
        Printer printer = new Printer(System.out);
        printer.server(report.postgres());

        Path file = resultFile();
        Rounds rounds = new Rounds(server, new Launcher(home, jvmOptions()), options, printer);
        for (Scenario scenario : options.scenarios()) {
            summaries.add(rounds.run(scenario));
            // After each scenario, so that an interrupted run keeps what it has.
            report.write(file);
        }
        printer.conclusion(report);
        System.out.printf("%nWrote %s%n", file);
        return summaries.stream().allMatch(summary -> summary.failures().isEmpty());
    }

    private Path resultFile() throws IOException {
        String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
        return Files.createDirectories(home.resolve("target/results")).resolve(time + ".json");
    }

    private static String machine() {
        return "%s on %s, %s processors, Java %s"
                .formatted(
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        Runtime.getRuntime().availableProcessors(),
                        Runtime.version());
    }

    private static List<String> jvmOptions() {
        String options = System.getenv().getOrDefault("BENCHMARK_JAVA_OPTS", "");
        return Pattern.compile("\\s+")
                .splitAsStream(options)
                .filter(option -> !option.isEmpty())
                .toList();
    }
}
