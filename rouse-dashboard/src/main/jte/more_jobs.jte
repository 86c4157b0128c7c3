@import dev.rouse.JobState
@import dev.rouse.monitor.JobSummary
@import dev.rouse.dashboard.web.Visit
@param Visit visit
@param JobRows page
@for(JobSummary job : page.found().jobs())
  <tr>
    @if(visit.mayAct())<td class="tick"><input type="checkbox" name="id" value="${job.id()}" aria-label="Select job ${job.id()}"></td>@endif
    <th scope="row" class="fill">
      <a class="row-link" href="${visit.link("job").with("id", job.id())}">${job.kind()} <span class="id">#${job.id()}</span></a>
      @template.json_line(page.args(job))
      @if(job.error() != null && job.state() != JobState.SUCCEEDED)<code class="line error">${Words.clip(page.redaction().error(job.kind(), job.error()), 200)}</code>@endif
    </th>
    <td>@template.badge(job.state().toString())</td>
    <td><a class="line" href="${visit.link("queue").with("name", job.queue())}">${Words.clip(job.queue(), 30)}</a></td>
    <td class="number minor ${job.attempt() == 0 ? "zero" : ""}">${job.attempt()}</td>
    <td class="number muted">
      @if(job.finishedAt() != null)
        @template.time(job.finishedAt())
      @else
        due @template.time(job.runAt())
      @endif
    </td>
  </tr>
@endfor
@if(page.goesOn())
  <tr class="last" hx-get="${page.rest()}" hx-trigger="load" hx-swap="outerHTML">
    <td colspan="6"><span class="busy">Searching older jobs, now below #${page.found().next()}…</span></td>
  </tr>
@elseif(page.found().cutOff())
  <tr class="last">
    <td colspan="6"><div class="actions">
      <span role="status">The search was cut off at #${page.found().next()}, to spare the database. A state or a queue narrows it.</span>
      <a class="button" href="${page.older()}" hx-get="${page.rest()}" hx-target="closest tr" hx-swap="outerHTML">Keep searching</a>
    </div></td>
  </tr>
@elseif(page.found().next() != null)
  <tr class="last"><td colspan="6"><a class="button" rel="next" href="${page.older()}">Older →</a></td></tr>
@elseif(page.shown() == 0)
  <tr class="last"><td colspan="6">
    @if(page.query().isEverything())
      @template.empty("No jobs", @`Call <code>rouse.enqueue(…)</code>, or run <code>rouse enqueue</code>.`)
    @else
      @template.empty(title = "No jobs match", help = @`Succeeded and cancelled jobs leave the history after their retention. <a href="${visit.link("jobs")}">Clear the filters</a>`)
    @endif
  </td></tr>
@endif
