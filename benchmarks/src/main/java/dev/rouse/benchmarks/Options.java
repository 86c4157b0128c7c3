package dev.rouse.benchmarks;

import dev.rouse.benchmarks.contender.Contender;
import dev.rouse.benchmarks.contender.Settings;
import dev.rouse.benchmarks.report.Entry;
import dev.rouse.benchmarks.scenario.Scenario;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the user asked to run. */
final class Options {
    @Parameters(
            paramLabel = "SCENARIO",
            description = "The scenarios or groups to run. Default: all but the group wide.")
    private List<String> scenarioNames = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each contender. Default: 1 to 3, by scenario.")
    @Nullable
    Integer runs;

    @Option(names = "--scale", paramLabel = "F", description = "Multiplies job counts and durations. Default: 1.")
    double scale = 1;

    @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Runs only these contenders.")
    List<Contender> only = new ArrayList<>();

    @Option(
            names = "--with",
            split = ",",
            paramLabel = "NAME",
            description = "Adds these contenders to scenarios that leave them out.")
    List<Contender> with = new ArrayList<>();

    @Option(
            names = "--set",
            split = ",",
            paramLabel = "KEY=VALUE",
            description = "Overrides a setting of every contender that runs.")
    Map<String, String> overrides = new LinkedHashMap<>();

    @Option(names = "--without-node", hidden = true)
    boolean withoutNode;

    /** Throws {@link IllegalArgumentException} for what the parser lets through. */
    void validate() {
        scenarios();
        if (!(scale > 0) || (runs != null && runs < 1)) {
            throw new IllegalArgumentException("--scale and --runs must be above 0");
        }
    }

    List<Scenario> scenarios() {
        return scenarioNames.isEmpty()
                ? Scenario.usual()
                : scenarioNames.stream()
                        .flatMap(name -> selectedBy(name).stream())
                        .toList();
    }

    private static List<Scenario> selectedBy(String name) {
        List<Scenario> selected = Scenario.all().stream()
                .filter(scenario -> Settings.selects(name, scenario.name()))
                .toList();
        if (selected.isEmpty()) {
            throw new IllegalArgumentException("'%s' is no scenario or group; see --list".formatted(name));
        }
        return selected;
    }

    int runs(Scenario scenario) {
        return runs == null ? scenario.runs() : runs;
    }

    /** A peer that decides no target may have fewer, by its setting {@code runs}. */
    int runs(Scenario scenario, Entry entry) {
        return runs == null ? settings(scenario, entry).integer("runs", scenario.runs()) : runs;
    }

    Settings settings(Scenario scenario, Entry entry) {
        return Settings.of(entry.contender(), scenario.name())
                .with(scenario.workload(entry))
                .with(overrides);
    }

    List<Entry> entries(Scenario scenario) {
        List<Entry> usual = scenario.entries();
        Stream<Entry> added = with.stream()
                .filter(guest -> scenario.takesAnyContender() && Contender.JOB_QUEUES.contains(guest))
                .filter(guest ->
                        usual.stream().noneMatch(entry -> entry.contender().equals(guest)))
                .flatMap(guest -> usual.stream()
                        .filter(entry -> entry.contender().equals(Contender.ROUSE))
                        .map(entry -> new Entry(guest, entry.variant())));
        return Stream.concat(usual.stream(), added)
                .filter(entry -> wanted(entry.contender()))
                .toList();
    }

    private boolean wanted(Contender contender) {
        boolean runnable = !(withoutNode && contender.adapter() instanceof Contender.Node);
        return runnable && (only.isEmpty() || only.contains(contender));
    }
}
