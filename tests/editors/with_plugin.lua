local api, driver = vim.api, require('driver')

vim.opt.runtimepath:prepend(arg[2])
vim.cmd.runtime('plugin/cleave.lua')
driver.open(arg[1])
local buffer, original = api.nvim_get_current_buf(), driver.text()

local function marks(namespace)
  local id = api.nvim_get_namespaces()[namespace]
  return id and api.nvim_buf_get_extmarks(buffer, id, 0, -1, { details = true }) or {}
end

-- A stand-in for the user's jdtls, which tells the class path.
local asked_for_classpath
local function java_server()
  return {
    request = function(method, params, reply)
      if method == 'workspace/executeCommand' and params.command == 'java.project.getClasspaths' then
        asked_for_classpath = params.arguments[1]
        reply(nil, { classpaths = { vim.fs.dirname(arg[1]) }, modulepaths = {} })
      else
        reply(nil, { capabilities = {} })
      end
      return true, 1
    end,
    notify = function() end,
    is_closing = function() end,
    terminate = function() end,
  }
end
local jdtls = vim.lsp.start({ name = 'jdtls', cmd = java_server })

-- Intent colours
vim.cmd('Cleave intents')
driver.wait('intent colours', function()
  return #marks('cleave.intents') > 1
end)
assert(marks('cleave.intents')[1][4].line_hl_group == 'CleaveIntent1')
vim.cmd('Cleave intents')
assert(#marks('cleave.intents') == 0)

-- The picker highlights the lines that the offer under the cursor names.
vim.cmd('Cleave')
driver.wait('the picker', function()
  return api.nvim_get_current_buf() ~= buffer
end)
local picked
for row, offer in ipairs(api.nvim_buf_get_lines(0, 0, -1, true)) do
  local first, last = offer:match('^ Extract lines (%d+)–(%d+)')
  if first then
    picked = row
    api.nvim_win_set_cursor(0, { row, 0 })
    vim.cmd.doautocmd('CursorMoved')
    local mark = marks('cleave.picker')[1]
    assert(mark[2] + 1 == tonumber(first) and mark[4].end_row + 1 == tonumber(last), offer)
  end
end
api.nvim_win_set_cursor(0, { assert(picked), 0 })

-- Applying asks for a name, with the cursor on it. One undo reverts both steps.
local function name_it(name)
  vim.ui.input = function(options, confirm)
    assert(vim.fn.expand('<cword>') == options.default)
    vim.o.undolevels = vim.o.undolevels -- ends the undo step, as typing would
    confirm(name)
  end
end
name_it('tally')
api.nvim_feedkeys(vim.keycode('<CR>'), 'x', false)
driver.wait('the new name', function()
  return driver.text(buffer):find('tally%(') ~= nil
end)
assert(#marks('cleave.picker') == 0 and vim.fn.expand('<cword>') == 'tally')
assert(asked_for_classpath == vim.uri_from_bufnr(buffer))
vim.cmd('silent write | silent undo')
assert(driver.text() == original)

-- The code action menu leads the same way.
vim.fn.search('audit(List')
name_it('review')
driver.extract()
driver.wait('the other name', function()
  return driver.text():find('review%(') ~= nil
end)

-- An edit that makes no name asks for none.
local server = require('cleave.server')
local request, top = server.request, { line = 0, character = 0 }
server.request = function(_, _, _, reply)
  reply({ edits = { { range = { start = top, ['end'] = top }, newText = '// edited\n' } } }, 'utf-16')
end
vim.ui.input = function()
  error('it asked for a name')
end
require('cleave.extraction').apply({ uri = vim.uri_from_bufnr(buffer) })
assert(vim.startswith(driver.text(), '// edited'))
server.request = request

vim.cmd('silent checkhealth cleave')
driver.wait('the health report', function()
  return driver.text():find('cleave is running') ~= nil
end)
assert(driver.text():find('JDT LS') and not driver.text():find('ERROR'), driver.text())
vim.lsp.get_client_by_id(jdtls):stop(true)
