package dev.rouse.chaos.fault;

import dev.rouse.chaos.load.Application;
import dev.rouse.chaos.testbed.Fleet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A fault to be injected.
 *
 * @param seat the worker that a kill or a freeze hits
 * @param calm the time before it
 * @param length how long a freeze or a cut lasts
 */
public record Fault(FaultType type, int seat, Duration calm, Duration length) {
    /** A seeded series. It starts with one fault of each type, so that even a short one has them all. */
    public static List<Fault> plan(long seed, int count) {
        Random random = new Random(seed);
        List<FaultType> types = new ArrayList<>(List.of(FaultType.values()));
        Collections.shuffle(types, random);
        while (types.size() < count) {
            List<FaultType> round = new ArrayList<>();
            for (FaultType type : FaultType.values()) {
                round.addAll(Collections.nCopies(type.share, type));
            }
            Collections.shuffle(round, random);
            types.addAll(round);
        }
        return types.subList(0, count).stream()
                .map(type -> draw(type, random.nextInt(Fleet.SEATS), random))
                .toList();
    }

    public static Fault draw(FaultType type, int seat, Random random) {
        long rescueAfter = Application.RESCUE_AFTER.toMillis();
        long length = switch (type) {
            case SHORT_FREEZE -> random.nextLong(rescueAfter / 20, rescueAfter / 4);
            case LONG_FREEZE -> random.nextLong(rescueAfter * 4 / 3, rescueAfter * 5 / 3);
            case CUT -> random.nextLong(rescueAfter / 2);
            default -> 0;
        };
        return new Fault(type, seat, Duration.ofMillis(random.nextLong(200, 700)), Duration.ofMillis(length));
    }

    /** About how long it takes until the next fault can come. */
    public Duration usualTime() {
        return Duration.ofSeconds(type.usualSeconds);
    }
}
