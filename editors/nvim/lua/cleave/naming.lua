local server = require('cleave.server')

local M = {}

--- Asks for a name, and again while `try(name, answer)` calls `answer(objection)` with one and the
--- user is waiting. `answer` tells whether they are. `names[1]` is the default.
function M.ask(names, try, typed, objection)
  local ideas = #names > 1 and (' (or %s)'):format(table.concat(names, ', ', 2)) or ''
  local prompt = objection and objection .. '. Name: ' or ('Name%s: '):format(ideas)
  vim.ui.input({ prompt = prompt, default = typed or names[1] }, function(name)
    if not name or vim.trim(name) == '' then
      return
    end
    local is_waiting = server.watch_keys()
    try(vim.trim(name), function(problem)
      local has_waited = is_waiting()
      if problem and has_waited then
        vim.schedule(function()
          M.ask(names, try, name, problem)
        end)
      elseif problem then
        server.warn(problem)
      end
      return has_waited
    end)
  end)
end

--- Tells whether another name could help.
function M.is_refused(preview)
  return preview.code == 'invalid-name' or preview.code == 'name-clash'
end

return M
