package dev.rouse.dashboard.page;

import dev.rouse.Rouse;
import dev.rouse.dashboard.web.Refusal;
import dev.rouse.dashboard.web.Visit;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.time.InstantSource;
import java.util.Map;

/** All the pages and actions of one dashboard, and what they share. */
public final class Site implements AutoCloseable {
    private final TemplateEngine templates = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Site.class.getClassLoader(), Site.class.getPackageName());

    private final Rouse rouse;
    private final Redaction redaction;
    private final Readings readings;
    private final Checkups checkups;
    private final BulkChanges bulkChanges;
    private final Actions actions;

    public Site(Rouse rouse, Redaction redaction) {
        this.rouse = rouse;
        this.redaction = redaction;
        readings = new Readings(rouse, InstantSource.system());
        checkups = new Checkups(rouse::doctor, InstantSource.system());
        bulkChanges = new BulkChanges();
        actions = new Actions(rouse, redaction, bulkChanges);
    }

    public String render(Visit visit) {
        String name = visit.mount().page();
        Object page = switch (name) {
            case "" -> OverviewPage.load(visit, readings, checkups, bulkChanges, redaction);
            case "jobs" -> JobsPage.load(visit, rouse, readings, redaction);
            case "more-jobs" -> JobRows.load(visit, rouse, redaction, JobRows.SEARCH_TIME);
            case "job-count" ->
                rouse.monitor().count(JobQuery.of(visit, redaction).filter());
            case "job" -> JobDetailPage.load(visit, rouse, redaction);
            case "dead" -> DeadPage.load(visit, rouse, redaction);
            case "confirm" -> ConfirmPage.load(visit, rouse, redaction);
            case "progress" -> bulkChanges.find(visit.required("id")).map(BulkChange::report);
            case "queues" -> QueuesPage.load(visit, readings);
            case "queue" -> QueuePage.load(visit, readings);
            case "limit" -> LimitForm.load(visit, rouse);
            case "workers" -> WorkersPage.load(visit, readings);
            case "schedules" -> SchedulesPage.load(visit, readings, redaction);
            case "workflows" -> WorkflowsPage.load(visit, rouse);
            case "workflow" -> WorkflowPage.load(visit, rouse, readings);
            case "messages" -> MessagesPage.load(visit, rouse, readings);
            default -> throw new Refusal(404, "The dashboard has no such page.");
        };
        return render(name.isEmpty() ? "overview" : name.replace('-', '_'), Map.of("visit", visit, "page", page));
    }

    public String renderProblem(Visit visit, Refusal problem) {
        return render("problem", Map.of("visit", visit, "problem", problem));
    }

    /** The page for someone without access, who gets no stylesheet either. */
    public String renderRefusal(boolean hasRule) {
        return render("refusal", Map.of("hasRule", hasRule));
    }

    /** Takes the action that was posted, and returns where the visitor goes next. */
    public String act(Visit visit) {
        String next = actions.take(visit);
        readings.forget();
        return next;
    }

    @Override
    public void close() {
        bulkChanges.close(); // first, or they would go on while the doctor ends
        checkups.close();
    }

    private String render(String template, Map<String, Object> parameters) {
        StringOutput output = new StringOutput();
        templates.render(template + ".jte", parameters, output);
        return output.toString();
    }
}
