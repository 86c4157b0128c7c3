@import dev.rouse.JobChange
@import dev.rouse.dashboard.web.Visit
@import java.util.List
@param Visit visit
@param WorkflowPage page
!{var workflow = page.workflow();}
!{var jobs = visit.link("jobs").with("workflow", workflow.id());}
@template.layout(visit = visit, section = "workflows", title = "Workflow " + workflow.name(), refreshMillis = workflow.unfinished() > 0 || page.graph().isEmpty() ? 4000 : 0, content = @`
  <div class="head">
    <h1><a href="${visit.link("workflows")}">Workflows</a> ${workflow.name()} <span class="id">#${workflow.id()}</span></h1>
    @template.badge(WorkflowsPage.condition(workflow))
    <div class="actions">
      <a class="button" href="${jobs}">Jobs</a>
      @if(workflow.unfinished() > 0)@template.bulk(visit, jobs, JobChange.CANCEL, "Cancel…", "danger")@endif
      @if(workflow.dead() > 0)@template.bulk(visit, jobs.with("state", "dead"), JobChange.RETRY, "Retry dead jobs…", "primary")@endif
    </div>
  </div>
  <div class="tiles">
    @template.tile("Succeeded", Words.number(workflow.succeeded()), jobs.with("state", "succeeded"))
    @template.tile("Unfinished", Words.number(workflow.unfinished()), jobs.withAll("state", List.of("scheduled", "blocked", "ready", "running")))
    @template.tile("Dead", Words.number(workflow.dead()), jobs.on("dead"), workflow.dead() > 0 ? "bad" : "")
    @template.tile("Cancelled", Words.number(workflow.cancelled()), jobs.with("state", "cancelled"))
  </div>
  <section class="panel">
    <header><h2>Graph</h2><span>enqueued @template.time(workflow.createdAt())</span></header>
    @if(page.graph().isEmpty())
      <p class="body busy" data-pending>Reading ${Words.count(workflow.jobs(), "job")}…</p>
    @else
      @template.graph(visit, jobs, page.graph().get())
      <p class="foot">
        A job waits for those above it. Where there are many, those in one state share a box.
        @if(page.graph().get().jobs() < workflow.jobs())Only the first ${Words.count(page.graph().get().jobs(), "job")} are drawn.@endif
      </p>
    @endif
  </section>
`)
