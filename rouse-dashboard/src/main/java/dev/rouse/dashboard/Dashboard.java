package dev.rouse.dashboard;

import static java.util.Objects.requireNonNull;

import dev.rouse.RawJson;
import dev.rouse.Rouse;
import dev.rouse.dashboard.page.Redaction;
import dev.rouse.dashboard.page.Site;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the dashboard's servlet, which can be mapped to any path of an application.
 *
 * <pre>{@code
 * HttpServlet servlet = Dashboard.builder(rouse)
 *         .access(request -> request.isUserInRole("ops") ? Access.OPERATOR : Access.NONE)
 *         .build();
 * servletContext.addServlet("rouse", servlet).addMapping("/admin/jobs/*");
 * }</pre>
 */
public final class Dashboard {
    private Dashboard() {}

    /** Starts on a dashboard for this Rouse, which needs no worker. */
    public static Builder builder(Rouse rouse) {
        return new Builder(rouse);
    }

    /** The settings of a dashboard. */
    public static final class Builder {
        private final Rouse rouse;
        private @Nullable Function<HttpServletRequest, Access> access;
        private @Nullable BiFunction<String, RawJson, RawJson> redaction;
        private @Nullable Predicate<String> errorsShown;

        private Builder(Rouse rouse) {
            this.rouse = requireNonNull(rouse, "rouse");
        }

        /** Decides what each request may do. Without a rule, or if it throws or returns null, the request is refused. */
        public Builder access(Function<HttpServletRequest, Access> rule) {
            access = requireNonNull(rule, "rule");
            return this;
        }

        /**
         * Changes what is shown of a job's data. The hook gets the job's kind and, each on its own, its args, its
         * result, its steps' results, and its metadata as a JSON object. If it throws or returns null, that value is
         * hidden. With a hook there is no search by args, which would give hidden values away, and the messages
         * of errors, which may quote them, are hidden unless {@link #showErrors} allows them. Keys, tenants and names
         * are always shown.
         */
        public Builder redact(BiFunction<String, RawJson, RawJson> hook) {
            redaction = requireNonNull(hook, "hook");
            return this;
        }

        /**
         * Chooses the kinds whose errors are shown whole. Of the others' errors, only the exceptions' classes and stack
         * frames are. The default is all kinds, or none if there is a {@link #redact} hook.
         */
        public Builder showErrors(Predicate<String> kinds) {
            errorsShown = requireNonNull(kinds, "kinds");
            return this;
        }

        /** Makes the servlet. It does nothing until a request comes, and {@code destroy()} stops what it has started. */
        public HttpServlet build() {
            return new DashboardServlet(new Site(rouse, new Redaction(redaction, errorsShown)), access);
        }
    }
}
