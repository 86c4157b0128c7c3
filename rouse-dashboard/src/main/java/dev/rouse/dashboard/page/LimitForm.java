package dev.rouse.dashboard.page;

import dev.rouse.Limit;
import dev.rouse.Rouse;
import dev.rouse.dashboard.web.Link;
import dev.rouse.dashboard.web.Refusal;
import dev.rouse.dashboard.web.Visit;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The form that sets a limit, and the way from its fields to a {@link Limit} and back. */
record LimitForm(
        Limit.Scope scope,
        String name,
        String tenant,
        String concurrency,
        String rate,
        String seconds,
        boolean exists) {
    static LimitForm load(Visit visit, Rouse rouse) {
        Limit.Scope scope =
                Visit.choice(Limit.Scope.class, "scope", visit.text("scope").orElse("queue"));
        String name = visit.text("name").orElse("");
        String tenant = visit.text("tenant").orElse("");
        Optional<Limit> limit = rouse.limits().stream()
                .filter(set -> set.scope() == scope
                        && set.name().equals(name)
                        && Objects.toString(set.tenant(), "").equals(tenant))
                .findAny();
        Optional<Limit.Rate> rate = limit.map(Limit::rate);
        return new LimitForm(
                scope,
                name,
                tenant,
                limit.map(Limit::concurrency).map(String::valueOf).orElse(""),
                rate.map(Limit.Rate::jobs).map(String::valueOf).orElse(""),
                rate.map(set -> BigDecimal.valueOf(set.period().toMillis(), 3)
                                .stripTrailingZeros()
                                .toPlainString())
                        .orElse("1"),
                limit.isPresent());
    }

    static Limit read(Visit visit) {
        Limit.Scope scope = Visit.choice(Limit.Scope.class, "scope", visit.required("scope"));
        return new Limit(
                scope,
                visit.required("name"),
                visit.text("tenant").filter(_ -> scope == Limit.Scope.TENANT).orElse(null),
                jobs(visit, "concurrency").orElse(null),
                jobs(visit, "rate")
                        .map(jobs -> new Limit.Rate(jobs, period(visit)))
                        .orElse(null));
    }

    static Link naming(Link link, Limit limit) {
        return link.with("scope", Words.lower(limit.scope()))
                .with("name", limit.name())
                .with("tenant", limit.tenant());
    }

    String subject() {
        return subject(new Limit(scope, name, tenant.isEmpty() ? null : tenant, null, null));
    }

    static String subject(Limit limit) {
        return switch (limit.scope()) {
            case QUEUE -> "queue " + limit.name();
            case KIND -> "kind " + limit.name();
            case TENANT ->
                (limit.tenant() == null ? "each tenant" : "tenant " + limit.tenant()) + " in " + limit.name();
        };
    }

    static String bounds(Limit limit) {
        return Words.list(Stream.concat(
                        Stream.ofNullable(limit.concurrency()).map(jobs -> Words.number(jobs) + " at once"),
                        Stream.ofNullable(limit.rate()).map(Limit.Rate::inWords))
                .toList());
    }

    private static Optional<Integer> jobs(Visit visit, String name) {
        return visit.number(name).map(jobs -> {
            if (jobs < 1 || jobs > Integer.MAX_VALUE) {
                throw new Refusal(400, "The %s must be from 1 to %s.".formatted(name, Words.number(Integer.MAX_VALUE)));
            }
            return jobs.intValue();
        });
    }

    private static Duration period(Visit visit) {
        String seconds = visit.required("seconds");
        if (!seconds.matches("\\d{1,10}|\\d{0,10}\\.\\d{1,3}")) {
            throw new Refusal(400, "The period must be a number of seconds, not “%s”.".formatted(seconds));
        }
        return Duration.ofMillis(new BigDecimal(seconds).movePointRight(3).longValue());
    }
}
