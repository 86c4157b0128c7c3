package dev.rouse.dashboard.page;

import dev.rouse.JobError;
import dev.rouse.RawJson;
import dev.rouse.monitor.Finding;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The only way by which a job's data and errors reach a page. */
public final class Redaction {
    private static final Logger LOG = LoggerFactory.getLogger(Redaction.class);

    private final @Nullable BiFunction<String, RawJson, RawJson> hook;
    private final @Nullable Predicate<String> errorsShown;
    private volatile boolean warned;

    /**
     * @param hook null to show all data
     * @param errorsShown the kinds whose errors keep their messages; null for all without a hook, and none with one
     */
    public Redaction(@Nullable BiFunction<String, RawJson, RawJson> hook, @Nullable Predicate<String> errorsShown) {
        this.hook = hook;
        this.errorsShown = errorsShown;
    }

    boolean isOn() {
        return hook != null;
    }

    /** @param value null if it was too large to be read */
    Json show(String kind, @Nullable RawJson value) {
        if (value == null) {
            return Json.TOO_LARGE;
        }
        try {
            RawJson shown = hook == null ? value : hook.apply(kind, value);
            return shown == null ? Json.HIDDEN : Json.of(shown.text());
        } catch (Exception | StackOverflowError e) {
            warn(kind, e);
            return Json.HIDDEN;
        }
    }

    boolean showsAllErrors() {
        return hook == null && errorsShown == null;
    }

    boolean showsErrorsOf(String kind) {
        try {
            return errorsShown == null ? hook == null : errorsShown.test(kind);
        } catch (RuntimeException e) {
            warn(kind, e);
            return false;
        }
    }

    String error(String kind, String message) {
        return showsErrorsOf(kind) ? message : ErrorOutline.ofMessage(message);
    }

    JobError error(String kind, JobError error) {
        if (showsErrorsOf(kind)) {
            return error;
        }
        String trace = error.trace() == null ? null : ErrorOutline.ofTrace(error.trace());
        return new JobError(error.attempt(), error.at(), ErrorOutline.ofMessage(error.message()), trace);
    }

    /** The doctor quotes a failing schedule's error, and does not say of which kind it is. */
    Finding finding(Finding found) {
        return showsAllErrors()
                        || !found.check().equals("failing_schedule")
                        || found.severity() == Finding.Severity.UNKNOWN
                ? found
                : new Finding(
                        found.check(),
                        found.severity(),
                        "A schedule keeps failing to enqueue its job. The schedules' page marks it.",
                        found.mend());
    }

    private void warn(String kind, Throwable thrown) {
        if (!warned) {
            warned = true;
            // The exception's message may quote what was to be hidden.
            LOG.warn(
                    "The redaction hook threw {} for the kind {}. What it fails on is hidden; this is logged once.",
                    thrown.getClass().getName(),
                    kind);
        }
    }
}
