@import dev.rouse.JobChange
@import dev.rouse.JobState
@import dev.rouse.Message
@import dev.rouse.Topics
@import dev.rouse.dashboard.web.Visit
@import java.util.List
@param Visit visit
@param MessagesPage page
!{var messages = visit.link("jobs").with("kind", Message.KIND);}
@template.layout(visit = visit, section = "messages", title = "Messages", content = @`
  <div class="head"><h1>Messages</h1><div class="actions">@template.search(visit, page.queues())</div></div>
  <section class="panel">
    <header><h2>Message queues</h2></header>
    @if(!page.queues().items().isEmpty())
      <table>
        <thead><tr>
          <th>Queue</th><th class="number">Visible</th><th class="number">In flight</th><th class="number">Delayed</th><th class="number">Behind a key</th>
          <th class="number">Dead</th><th class="number">Oldest wait</th><th><span class="unseen">Actions</span></th>
        </tr></thead>
        <tbody>
        @for(QueueRow queue : page.queues().items())
          !{var own = messages.with("queue", queue.name());}
          <tr>
            <th scope="row"><a class="row-link" href="${own}">${queue.name()}</a> @template.badge(queue.condition())</th>
            @template.queue_number(messages, queue, JobState.READY, "Visible")
            @template.queue_number(messages, queue, JobState.RUNNING, "In flight")
            @template.queue_number(messages, queue, JobState.SCHEDULED, "Delayed")
            @template.queue_number(messages, queue, JobState.BLOCKED, "Behind a key")
            @template.queue_number(messages, queue, JobState.DEAD, "Dead")
            <td class="number ${queue.isLate() ? "warn" : ""}" data-label="Oldest wait">${queue.oldest()}</td>
            <td class="end wide"><div class="actions">
              @if(queue.stats().dead() > 0)@template.bulk(visit, own.with("state", "dead"), JobChange.RETRY, "Redrive…")@endif
              @template.pause(visit, queue)
              @template.bulk(visit, own.withAll("state", List.of("scheduled", "blocked", "ready", "dead")), JobChange.DELETE, "Purge…", "danger")
            </div></td>
          </tr>
        @endfor
        </tbody>
      </table>
      @template.estimates(QueueRow.anyEstimated(page.queues().items()))
    @endif
    @template.paging(visit, page.queues())
    @if(page.queues().total() == 0)
      @template.empty("No queue holds messages", @`Consumers pull messages instead of having a handler. Send one with <code>rouse.messages("events").send(Message.of(body))</code>.`)
    @endif
  </section>
  <section class="panel">
    <header><h2>Topics</h2></header>
    @if(page.bindings().isEmpty())
      @template.empty("No queue is bound to a topic", @`A bound queue gets a copy of each message that is published to a matching topic, such as <code>order.*.paid</code>.`)
    @else
      <table>
        <thead><tr><th>Pattern</th><th>Copied to</th><th>As</th><th><span class="unseen">Actions</span></th></tr></thead>
        <tbody>
        @for(Topics.Binding binding : page.bindings())
          <tr>
            <th scope="row"><code>${binding.pattern()}</code></th>
            <td class="prose" data-label="Copied to"><a href="${visit.link("queue").with("name", binding.queue())}">${binding.queue()}</a></td>
            <td class="prose double" data-label="As">${binding.kind().equals(Message.KIND) ? "a message" : "a job of the kind " + binding.kind()}</td>
            <td class="end corner">
              @template.action(visit, visit.link("unbind").with("pattern", binding.pattern()).with("queue", binding.queue()).with("kind", binding.kind()), "Unbind", "danger",
                  "Stop copying " + binding.pattern() + " to " + binding.queue() + "?")
            </td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
    @if(visit.mayAct())
      <form class="foot fields" method="post" action="${visit.link("bind")}">
        @template.hidden(visit.csrf().fields())
        <input type="hidden" name="back" value="${visit.here()}">
        <label>Pattern<input name="pattern" required placeholder="order.#"></label>
        <label>Queue<input name="queue" required maxlength="128"></label>
        <button>Bind</button>
      </form>
    @endif
  </section>
`)
