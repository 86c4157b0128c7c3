package dev.rouse.engine.enqueue;

import dev.rouse.engine.sql.Batches;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statement that inserts some jobs. Reading parameters is much of an insert's cost, so each input travels in the
 * cheapest form that the jobs allow: not at all, as one value, or as an array.
 *
 * <p>It returns the jobs' time of creation, the transaction's id, and then what its {@link Target} says.
 */
final class InsertStatement {
    /** The time is the statement's and not the transaction's, which keeps new jobs close to the workers' cursors. */
    private static final String COLUMNS = """
            kind, queue, priority, octet_length(args) + coalesce(octet_length(metadata), 0),
            coalesce(run_at::timestamptz, statement_timestamp() + delay_ms * interval '1 ms', statement_timestamp()),
            max_attempts, options::jsonb, metadata::jsonb""";

    private static final String INTO =
            "INSERT INTO rouse.job (kind, queue, priority, size, run_at, max_attempts, options, metadata, created_at, args";
    private static final String INSERT =
            INTO + ") SELECT " + COLUMNS + ", statement_timestamp(), args::json FROM (SELECT %s) new ";

    /** The id has a level of its own, since beside an unnest it would be drawn once too often. */
    private static final String INSERT_LARGE = INTO + ", id) SELECT " + COLUMNS + """
        , statement_timestamp(), rouse.store_args(id, args::json, octet_length(args)), id
        FROM (SELECT nextval('rouse.job_id_seq') AS id, * FROM (SELECT %s) given) new
        """;

    private static final String NEW_JOBS = "ARRAY(SELECT ROW(args::json, " + COLUMNS
            + ", unique_key, replaces, window_ms, order_key, tenant)::rouse.new_job FROM (SELECT %s) new)";
    private static final String STAMPS = "rouse.micros(statement_timestamp()), pg_current_xact_id()::text, ";

    /** Where the jobs go. Plain ones go straight into the table. */
    enum Target {
        /** Returns the id. */
        ONE_PLAIN(INSERT + "RETURNING " + STAMPS + "id"),
        /** Returns the ids. */
        PLAIN(returningIds(INSERT)),
        /** Likewise, for plain jobs of which some are large. Small ones alone are spared its cost. */
        LARGE(returningIds(INSERT_LARGE)),
        /** Returns the offered ids and the holders. */
        KEYED("SELECT " + STAMPS + "ids, holders FROM rouse.store(" + NEW_JOBS + ")"),
        /** Takes the workflow's shape as further parameters, and returns the same and its id. */
        WORKFLOW("SELECT " + STAMPS + "ids, holders, workflow_id FROM rouse.store_workflow(" + NEW_JOBS
                + ", ?::text, ?::text[], ?::boolean[], ?::int[], ?::int[], ?::boolean[])");

        private final String sql;

        Target(String sql) {
            this.sql = sql;
        }

        boolean isPlain() {
            return this != KEYED && this != WORKFLOW;
        }

        private static String returningIds(String insert) {
            return "WITH inserted AS (" + insert + "RETURNING id) SELECT " + STAMPS + "array_agg(id) FROM inserted";
        }
    }

    private static final List<Input<?>> INPUTS = List.of(
            new Input<>("args", "text", NewJob::args, String[]::new),
            new Input<>("kind", "text", next -> next.job().type().kind(), String[]::new),
            new Input<>("queue", "text", next -> next.job().queue(), String[]::new),
            new Input<>("priority", "int", next -> next.job().priority(), Integer[]::new),
            new Input<>(
                    "run_at",
                    "text",
                    next -> next.job().runAt().map(Instant::toString).orElse(null),
                    String[]::new),
            new Input<>("delay_ms", "bigint", NewJob::delayMillis, Long[]::new),
            new Input<>("max_attempts", "int", next -> next.job().maxAttempts().orElse(null), Integer[]::new),
            new Input<>("options", "text", NewJob::options, String[]::new),
            new Input<>("metadata", "text", NewJob::metadata, String[]::new));
    private static final List<Input<?>> KEYED_INPUTS = Stream.<Input<?>>concat(
                    INPUTS.stream(),
                    Stream.of(
                            new Input<>(
                                    "unique_key",
                                    "text",
                                    next -> next.job().uniqueKey().orElse(null),
                                    String[]::new),
                            new Input<>("replaces", "boolean", NewJob::replaces, Boolean[]::new),
                            new Input<>("window_ms", "bigint", NewJob::windowMillis, Long[]::new),
                            new Input<>(
                                    "order_key",
                                    "text",
                                    next -> next.job().orderKey().orElse(null),
                                    String[]::new),
                            new Input<>(
                                    "tenant",
                                    "text",
                                    next -> next.job().tenant().orElse(null),
                                    String[]::new)))
            .toList();

    private static final Map<Shape, String> TEXTS = new ConcurrentHashMap<>();

    private enum Form {
        ABSENT("NULL::%s AS %s"),
        VALUE("?::%s AS %s"),
        ARRAY("unnest(?::%s[]) AS %s");

        private final String sql;

        Form(String sql) {
            this.sql = sql;
        }
    }

    private record Input<V>(String name, String type, Function<NewJob, @Nullable V> value, IntFunction<V[]> array) {}

    private record Shape(Target target, List<Form> forms) {}

    private final Target target;
    private final List<Form> forms = new ArrayList<>();
    private final List<@Nullable Object> parameters = new ArrayList<>();

    InsertStatement(Target target, List<NewJob> jobs, Object... furtherParameters) {
        this.target = target;
        for (Input<?> input : target.isPlain() ? INPUTS : KEYED_INPUTS) {
            add(input, jobs);
        }
        Collections.addAll(parameters, furtherParameters);
    }

    String sql() {
        return TEXTS.computeIfAbsent(new Shape(target, forms), InsertStatement::text);
    }

    @Nullable
    Object[] parameters() {
        return parameters.toArray();
    }

    private <V> void add(Input<V> input, List<NewJob> jobs) {
        V first = input.value().apply(jobs.getFirst());
        boolean varies = input.name().equals("args") && jobs.size() > 1; // some input must give the number of rows
        for (int i = 1; i < jobs.size() && !varies; i++) {
            varies = !Objects.equals(first, input.value().apply(jobs.get(i)));
        }
        if (varies) {
            forms.add(Form.ARRAY);
            parameters.add(Batches.column(jobs, input.value(), input.array()));
        } else if (first != null) {
            forms.add(Form.VALUE);
            parameters.add(first);
        } else {
            forms.add(Form.ABSENT);
        }
    }

    private static String text(Shape shape) {
        List<String> inputs = new ArrayList<>();
        for (int i = 0; i < shape.forms().size(); i++) {
            Input<?> input = KEYED_INPUTS.get(i);
            inputs.add(shape.forms().get(i).sql.formatted(input.type(), input.name()));
        }
        return shape.target().sql.formatted(String.join(", ", inputs));
    }
}
