@import dev.rouse.JobChange
@import dev.rouse.monitor.ErrorGroup
@import dev.rouse.dashboard.web.Visit
@param Visit visit
@param DeadPage page
@template.layout(visit = visit, section = "dead", title = "Dead jobs", content = @`
  <div class="head">
    <h1>Dead jobs</h1>
    @template.conditions(page.query().link().on("dead"), page.conditions())
    @if(!page.groups().isEmpty())
      <div class="actions">
        <a class="button" href="${page.query().link()}">List them</a>
        @template.bulk(visit, page.query().link(), JobChange.RETRY, "Redrive all…")
      </div>
    @endif
  </div>
  <section class="panel">
    @if(page.groups().isEmpty())
      @template.empty(page.conditions().isEmpty() ? "No dead jobs" : "No dead jobs were found", @`A job that has used up its attempts stays here, grouped with those that died alike, until you redrive or delete it.`)
    @else
      <table>
        <thead><tr><th>Kind and error</th><th class="number">Jobs</th><th class="number">Latest</th><th><span class="unseen">Actions</span></th></tr></thead>
        <tbody>
        @for(ErrorGroup group : page.groups())
          <tr>
            <th scope="row" class="fill">
              <a class="row-link" href="${page.jobs(group)}">${group.kind()}</a>
              <code class="error">${group.name()}</code>
            </th>
            <td class="number" data-label="Jobs"><a href="${page.jobs(group)}">${Words.number(group.count().jobs(), group.count().estimated())}</a></td>
            <td class="number" data-label="Latest"><a class="link" href="${visit.link("job").with("id", group.latestJob())}">@template.time(group.latestDeath())</a></td>
            <td class="end wide"><div class="actions">
              @template.bulk(visit, page.jobs(group), JobChange.RETRY, "Redrive…")
              @template.bulk(visit, page.jobs(group), JobChange.DELETE, "Delete…", "danger")
            </div></td>
          </tr>
        @endfor
        </tbody>
      </table>
      @if(page.mayHaveMore())<p class="foot">These groups come from the hundred most common errors, and there may be more. “List them” shows every dead job.</p>@endif
      @if(page.isEstimated())<p class="foot">~ marks an estimate from a sample, in which a rare error may be missing.</p>@endif
    @endif
  </section>
`)
