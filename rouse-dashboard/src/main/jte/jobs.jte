@import dev.rouse.JobChange
@import dev.rouse.JobState
@import dev.rouse.dashboard.web.Visit
@import java.util.List
@param Visit visit
@param JobsPage page
!{var query = page.query();}
!{var filter = query.filter();}
@template.layout(visit = visit, section = "jobs", title = "Jobs", content = @`
  <div class="head"><h1>Jobs</h1>@template.conditions(query.link(), page.otherConditions())</div>
  <nav class="tabs" aria-label="States">
    <a href="${query.link().without("state")}" aria-current="${filter.states().isEmpty() ? "true" : null}">All</a>
    @for(JobState state : JobState.values())
      <a href="${query.link().with("state", state)}" aria-current="${filter.states().contains(state) ? "true" : null}">${Words.capital(state.toString())} <span>${page.number(state)}</span></a>
    @endfor
  </nav>
  <form class="fields filters" action="${visit.link("jobs")}" role="search">
    @template.hidden(visit.link("jobs", List.of("state")).query())
    @template.hidden(page.otherConditions())
    <label>Kind<input type="search" name="kind" value="${filter.kinds().size() == 1 ? visit.required("kind") : ""}"></label>
    <label>Queue<input type="search" name="queue" list="queue-names" value="${filter.queues().size() == 1 ? visit.required("queue") : ""}"></label>
    <label>Key or tenant<input type="search" name="key" value="${filter.key().orElse("")}"></label>
    @if(!page.rows().redaction().isOn())
      <label>Args contain<input type="search" name="args" value="${filter.args().orElse("")}" placeholder='text, or {"id": 42}'></label>
    @endif
    <label class="date">Enqueued from (UTC)<input type="datetime-local" name="from" value="${filter.createdFrom().map(JobQuery::local).orElse("")}"></label>
    <label class="date">until<input type="datetime-local" name="until" value="${filter.createdUntil().map(JobQuery::local).orElse("")}"></label>
    <button class="primary">Search</button>
    <datalist id="queue-names">@for(QueueRow queue : page.queues().stream().limit(200).toList())<option value="${queue.name()}"></option>@endfor</datalist>
  </form>
  <form class="panel" action="${visit.link("confirm")}">
    @template.hidden(visit.link("confirm", List.of("state")).with("selected", "yes").with("back", visit.here()).query())
    <header class="toolbar">
      <span class="matches">
        @if(page.isComplete())
          ${Words.count(page.rows().shown(), "job")}
        @else
          <span hx-get="${query.link().on("job-count")}" hx-trigger="load" hx-swap="outerHTML">Counting…</span>
        @endif
        @if(!page.isFirstPage()) · <a href="${query.link()}">Back to the newest</a>@endif
        @if(!query.isEverything()) · <a href="${visit.link("jobs")}">Clear the filters</a>@endif
      </span>
      @if(visit.mayAct())
        @if(page.rows().shown() > 0 || !page.isComplete())
          <span class="actions everything">
            @for(JobChange change : query.changes())
              @template.bulk(visit = visit, jobs = query.link(), change = change, label = ChangeWords.of(change).label() + " all…", style = change == JobChange.RETRY ? "" : "danger")
            @endfor
          </span>
        @endif
        <span class="actions selection">
          <output></output>
          @for(JobChange change : query.changes())
            <button class="${change == JobChange.RETRY ? null : "danger"}" name="change" value="${ChangeWords.of(change).verb()}">${ChangeWords.of(change).label()}…</button>
          @endfor
        </span>
      @endif
    </header>
    <table class="jobs">
      <thead><tr>
        @if(visit.mayAct())<th class="tick"><input id="select-all" type="checkbox" aria-label="Select all on this page"></th>@endif
        <th>Job</th><th>State</th><th>Queue</th><th class="number">Attempts</th><th class="number">Due or finished</th>
      </tr></thead>
      <tbody>@template.more_jobs(visit, page.rows())</tbody>
    </table>
  </form>
  @template.estimates(QueueRow.anyEstimated(page.queues()) && !page.number(JobState.READY).isEmpty())
`)
