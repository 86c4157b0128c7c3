@import dev.rouse.JobChange
@import dev.rouse.JobState
@import dev.rouse.Message
@import dev.rouse.dashboard.web.Visit
@param Visit visit
@param JobDetailPage page
!{var job = page.job();}
!{var change = visit.link("change-job").with("id", job.id());}
!{var message = job.kind().equals(Message.KIND);}
@template.layout(visit = visit, section = "jobs", title = job.kind() + " #" + job.id(), refreshMillis = job.state().isFinished() ? 0 : 3000, content = @`
  <div class="head">
    <h1><a href="${visit.link("jobs")}">Jobs</a> ${job.kind()} <span class="id">#${job.id()}</span></h1>
    @template.badge(job.state().toString())
    <div class="actions">
      @if(job.state().isFinished())
        @template.action(visit = visit, to = change.with("change", "retry"), label = "Retry", style = job.state() == JobState.DEAD ? "primary" : null,
            question = job.state() == JobState.SUCCEEDED ? "Job " + job.id() + " has succeeded. Run it again?" : null)
      @else
        @template.action(visit, change.with("change", "cancel"), "Cancel", "danger", "Cancel job " + job.id() + "?")
      @endif
      @if(JobChange.DELETE.appliesTo(job.state()))
        @template.action(visit, change.with("change", "delete"), "Delete", "danger", "Delete job " + job.id() + " for good?", visit.link("jobs").with("queue", job.queue()).toString())
      @endif
    </div>
  </div>
  @if(!page.reasons().isEmpty())
    <section class="panel attention" id="why">
      <header><h2>Why it is not running yet</h2></header>
      @template.reasons(visit, job, page.reasons())
    </section>
  @endif
  <div class="columns">
    <div class="page">
      @if(job.progress() != null)
        <section class="panel">
          <header><h2>Progress</h2><span>${Words.number(job.progress().done())} of ${Words.number(job.progress().total())}</span></header>
          <div class="body"><progress value="${job.progress().done()}" max="${job.progress().total()}" aria-label="Progress"></progress></div>
        </section>
      @endif
      <section class="panel"><header><h2>${message ? "Body" : "Args"}</h2></header>@template.json(page.args())</section>
      @if(page.result().isPresent())
        <section class="panel"><header><h2>Result</h2></header>@template.json(page.result().get())</section>
      @endif
      <section class="panel">
        <header><h2>Timeline</h2></header>
        <ol class="timeline">
          @for(JobDetailPage.Event event : page.timeline())
            <li class="${event.style()}">
              <p><strong>${event.title()}</strong> <span class="muted">@template.time(event.at())</span></p>
              @if(event.result() != null)@template.json_line(event.result())@endif
              @if(event.error() != null)
                <code class="error">${event.error().message()}</code>
                @if(event.error().trace() != null)
                  <details id="trace-${event.at().toEpochMilli()}" hx-preserve="true" open="${event.at().equals(job.errors().getLast().at()) && job.state() == JobState.DEAD}">
                    <summary>Stack trace</summary>
                    <pre class="trace" tabindex="0">${event.error().trace()}</pre>
                  </details>
                @endif
              @endif
            </li>
          @endfor
        </ol>
      </section>
    </div>
    <div class="page">
      <section class="panel">
        <header><h2>Details</h2></header>
        <dl class="facts body">
          <dt>Kind</dt><dd><a href="${visit.link("jobs").with("kind", job.kind())}">${job.kind()}</a></dd>
          <dt>Queue</dt><dd><a href="${visit.link("queue").with("name", job.queue())}">${job.queue()}</a></dd>
          <dt>Priority</dt><dd>${job.priority()}</dd>
          <dt>${message ? "Receives" : "Attempts"}</dt><dd>${page.attempts()}</dd>
          @template.key(visit, "Unique key", job.uniqueKey())
          @template.key(visit, "Order key", job.orderKey())
          @template.key(visit, "Tenant", job.tenant())
          @if(job.workflow() != null)<dt>Workflow</dt><dd><a href="${visit.link("workflow").with("id", job.workflow())}">#${job.workflow()}</a></dd>@endif
          <dt>Enqueued</dt><dd>${Words.exact(job.createdAt())}</dd>
          <dt>Due</dt><dd>${Words.exact(job.runAt())}</dd>
          @if(job.startedAt() != null)<dt>Started</dt><dd>${Words.exact(job.startedAt())}</dd>@endif
          @if(job.finishedAt() != null)<dt>Finished</dt><dd>${Words.exact(job.finishedAt())}</dd>@endif
        </dl>
        @if(job.state() == JobState.DEAD)<p class="foot"><a href="${visit.link("dead").with("kind", job.kind())}">All dead jobs of this kind</a></p>@endif
      </section>
      @if(page.metadata().isPresent())
        <section class="panel"><header><h2>${message ? "Headers" : "Metadata"}</h2></header>@template.json(page.metadata().get())</section>
      @endif
    </div>
  </div>
`)
