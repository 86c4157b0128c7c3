@import dev.rouse.JobChange
@import dev.rouse.JobState
@import dev.rouse.dashboard.web.Link
@import dev.rouse.dashboard.web.Visit
@param Visit visit
@param ConfirmPage page
!{var change = page.words();}
@template.layout(visit = visit, section = "jobs", title = change.label() + " jobs", content = @`
  <section class="panel narrow">
    <div class="body">
      @if(page.count().estimated() && visit.mayAct())
        <div id="count" hx-get="${page.on("confirm")}" hx-trigger="load" hx-select="#count" hx-swap="outerHTML">
          <h1>${change.label()} ${page.count().jobs() == 0 ? "the matching jobs" : Words.jobs(page.count())}?</h1>
          <p class="busy">Counting them exactly…</p>
          <input type="hidden" form="change" name="expected" value="${page.count().jobs()}">
        </div>
      @else
        <div id="count">
          <h1>${page.isEmpty() ? "No job to " + change.verb() : change.label() + " " + Words.jobs(page.count()) + "?"}</h1>
          <input type="hidden" form="change" name="expected" value="${page.count().jobs()}">
          <input type="hidden" form="change" name="exact" value="yes">
        </div>
      @endif
      <dl class="facts">
        @if(page.query().filter().ids().isPresent())<dt>Among</dt><dd>the ${page.query().filter().ids().get().size()} selected</dd>@endif
        @if(!page.states().isEmpty())<dt>State</dt><dd>@for(JobState state : page.states())@template.badge(state.toString()) @endfor</dd>@endif
        @for(Link.Field condition : page.conditions())<dt>${Words.capital(condition.name())}</dt><dd>${condition.value()}</dd>@endfor
        @if(page.conditions().isEmpty() && page.query().filter().ids().isEmpty())<dt>Queue</dt><dd><strong>all queues, and all kinds</strong></dd>@endif
      </dl>
      @if(!page.isEmpty())<p class="muted">${change.effect()} Jobs that are enqueued or finish from now on are left alone.</p>@endif
      <div class="actions">
        @if(visit.mayAct() && !page.isEmpty())
          <form id="change" method="post" action="${page.on("change-jobs")}">
            @template.hidden(visit.csrf().fields())
            <input type="hidden" name="back" value="${visit.back()}">
            <button class="primary ${page.proposed().change() == JobChange.RETRY ? "" : "danger"}">Yes, ${change.verb()} them</button>
          </form>
        @endif
        <a class="button" href="${visit.back()}">Go back</a>
      </div>
    </div>
  </section>
`)
