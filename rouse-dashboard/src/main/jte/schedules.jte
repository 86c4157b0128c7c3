@import dev.rouse.Schedule
@import dev.rouse.StoredSchedule
@import dev.rouse.Timing
@import dev.rouse.dashboard.web.Visit
@param Visit visit
@param SchedulesPage page
@template.layout(visit = visit, section = "schedules", title = "Schedules", refreshMillis = 15000, content = @`
  <div class="head"><h1>Schedules</h1><div class="actions">@template.search(visit, page.schedules())</div></div>
  <section class="panel">
    @if(!page.schedules().items().isEmpty())
      <table class="top">
        <thead><tr><th>Schedule</th><th>When</th><th>Next runs</th><th>Last run</th><th><span class="unseen">Actions</span></th></tr></thead>
        <tbody>
        @for(StoredSchedule stored : page.schedules().items())
          !{var schedule = stored.schedule();}
          !{var named = visit.link("").with("name", stored.name());}
          <tr>
            <th scope="row" class="fill">
              ${stored.name()} @template.badge(SchedulesPage.condition(stored))
              @if(schedule != null)
                <small><a class="row-link" href="${visit.link("jobs").with("kind", schedule.job().type().kind())}">${schedule.job().type().kind()}</a> in ${schedule.job().queue()}</small>
                @template.json_line(page.args(schedule.job()))
              @endif
              @if(stored.error() != null)<small class="bad">${page.error(schedule, stored.error())}</small>@endif
              @if(stored.origin() == StoredSchedule.Origin.LAPSED)<small>No process declares it any more, so it does not tick.</small>@endif
            </th>
            <td class="wide prose" data-label="When">
              @if(schedule != null)
                ${schedule.timing().inWords()}
                @if(schedule.timing() instanceof Timing.Cron cron)<small><code>${cron.expression()}</code> in ${SchedulesPage.zone(cron).getId()}</small>@endif
              @endif
            </td>
            <td class="double" data-label="Next runs">
              @if(schedule != null && stored.nextTick() != null)
                @template.time(stored.nextTick())
                @for(String run : SchedulesPage.nextRuns(schedule.timing(), stored.nextTick()))<small>${run}</small>@endfor
              @else
                <span class="muted">none</span>
              @endif
            </td>
            <td data-label="Last run">
              @if(stored.lastTick() != null && stored.lastJob() != null)
                <a href="${visit.link("job").with("id", stored.lastJob())}">@template.time(stored.lastTick())</a>
              @else
                <span class="muted">never</span>
              @endif
            </td>
            <td class="end wide"><div class="actions">
              @if(schedule != null)@template.action(visit, named.on("run-schedule"), "Run now")@endif
              @if(stored.paused())
                @template.action(visit, named.on("resume-schedule"), "Resume", "primary")
              @else
                @template.action(visit, named.on("pause-schedule"), "Pause")
              @endif
              @if(stored.origin() != StoredSchedule.Origin.DECLARED)
                @template.action(visit, named.on("remove-schedule"), "Remove", "danger", "Remove the schedule " + stored.name() + "? Its jobs stay.")
              @endif
            </div></td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
    @template.paging(visit, page.schedules())
    @if(page.schedules().total() == 0)
      @template.empty("No schedules", @`A schedule enqueues a job at each tick: <code>rouse.declare(Schedule.cron("nightly", "5 2 * * *", zone, job))</code>`)
    @endif
  </section>
`)
