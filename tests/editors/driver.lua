-- Drives a second Neovim as a person would: by keys and the mouse, and by reading its screen.
local M = {}

local child

function M.call(name, ...)
  return vim.rpcrequest(child, 'nvim_call_function', name, { ... })
end

function M.lua(code, ...)
  return vim.rpcrequest(child, 'nvim_exec_lua', code, { ... })
end

function M.keys(keys)
  vim.rpcrequest(child, 'nvim_input', keys)
end

function M.screen()
  return M.lua([[
    vim.cmd.redraw()
    local rows = {}
    for row = 1, vim.o.lines do
      rows[row] = ''
      for column = 1, vim.o.columns do
        rows[row] = rows[row] .. vim.fn.screenstring(row, column)
      end
    end
    return rows
  ]])
end

function M.wait(what, condition)
  if not vim.wait(120000, condition, 100) then
    local seen = table.concat(M.screen(), '\n') .. M.call('execute', 'messages')
    error(('timed out waiting for %s in\n%s'):format(what, seen), 2)
  end
end

--- Waits until the screen shows the text, and gives its row and column, counted from 0.
function M.see(text)
  local row, column
  M.wait(text, function()
    for number, line in ipairs(M.screen()) do
      local index = line:find(text, 1, true)
      if index then
        row, column = number - 1, vim.fn.strdisplaywidth(line:sub(1, index - 1))
        return true
      end
    end
  end)
  return row, column
end

function M.click(text, times)
  local row, column = M.see(text)
  -- In one piece, or a busy machine would turn a double click into two single ones.
  M.keys(('<LeftMouse><%d,%d><LeftRelease><%d,%d>'):format(column, row, column, row):rep(times or 1))
end

--- Waits for a prompt, and replaces its default.
function M.answer(prompt, text)
  M.wait('the prompt ' .. prompt, function()
    return M.call('getcmdprompt'):find(prompt, 1, true) ~= nil
  end)
  M.keys('<C-U>' .. text .. '<CR>')
end

function M.hear(message)
  M.wait(message, function()
    return M.call('execute', 'messages'):find(message, 1, true) ~= nil
  end)
end

function M.text(file)
  return table.concat(M.call('getbufline', file, 1, '$'), '\n') .. '\n'
end

function M.wait_for_text(file, text)
  M.wait(text .. ' in ' .. file, function()
    return M.text(file):find(text, 1, true) ~= nil
  end)
end

--- Opens a file with the cursor on its first diagnostic, and gives its text.
function M.open(file)
  M.keys(':hide edit ' .. file .. '<CR>')
  M.wait('the diagnostic', function()
    return M.call('expand', '%:t') == file and M.lua('return #vim.diagnostic.get(0)') > 0
  end)
  M.keys('gg]d')
  return M.text(file)
end

function M.undo_to(file, original)
  M.keys('u')
  M.wait('the undo', function()
    return M.text(file) == original
  end)
end

--- Takes an action from the code action menu, and gives the titles of all.
function M.act(title)
  -- Neovim's own menu reads a number while it answers no request, so this one takes its place.
  M.lua([[
    local title = ...
    vim.g.titles = nil
    vim.ui.select = function(items, options, choose)
      vim.g.titles = vim.tbl_map(options.format_item, items)
      choose(vim.iter(items):find(function(item)
        return vim.startswith(options.format_item(item), title)
      end))
    end
  ]], title)
  M.keys('gra')
  M.wait('the menu', function()
    return M.call('exists', 'g:titles') == 1
  end)
  return table.concat(M.lua('return vim.g.titles'), '\n')
end

--- `setup` is the user's init.lua.
function M.start(setup)
  local init = vim.fn.tempname()
  vim.fn.writefile(vim.split(setup, '\n'), init)
  local command = { vim.v.progpath, '--embed', '--headless', '--clean', '-n', '--cmd', 'set lines=60 columns=160' }
  child = vim.fn.jobstart(vim.list_extend(command, { '--cmd', 'luafile ' .. init }), { rpc = true })
end

function M.quit()
  local messages = M.call('execute', 'messages')
  assert(not messages:find('traceback') and not messages:find('deprecated'), messages)
  M.keys('<Esc>:wall | qall!<CR>')
  assert(vim.fn.jobwait({ child }, 60000)[1] == 0)
end

return M
