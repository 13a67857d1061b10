-- Applies an offer and asks for any new method's name, both within one undo step.
local server = require('cleave.server')

local M = {}

--- Requests a checked edit and applies it. Calls `on_applied(name)` if it made a new method.
local function edit(buffer, method, params, on_applied)
  local tick = vim.b[buffer].changedtick
  server.request(buffer, method, params, function(checked, encoding)
    if vim.b[buffer].changedtick ~= tick then
      return vim.notify('The buffer changed meanwhile, so nothing was edited.', vim.log.levels.WARN)
    end
    vim.api.nvim_buf_call(buffer, function()
      if method == 'cleave/rename' then
        vim.cmd.undojoin()
      end
      vim.lsp.util.apply_text_edits(checked.edits, buffer, encoding)
    end)
    if type(checked.name) ~= 'table' then
      return
    end
    local row = checked.name.start.line
    local line = vim.api.nvim_buf_get_lines(buffer, row, row + 1, true)[1]
    local first = vim.str_byteindex(line, encoding, checked.name.start.character)
    local last = vim.str_byteindex(line, encoding, checked.name['end'].character)
    if vim.api.nvim_get_current_buf() == buffer then
      vim.api.nvim_win_set_cursor(0, { row + 1, first })
      if on_applied then
        on_applied(line:sub(first + 1, last), checked.name.start)
      end
    end
  end)
end

function M.apply(offer)
  local buffer = vim.uri_to_bufnr(offer.uri)
  edit(buffer, 'cleave/extract', offer, function(name, position)
    vim.cmd('normal! zvzz')
    vim.cmd.redraw()
    vim.ui.input({ prompt = 'Method name: ', default = name }, function(new_name)
      if new_name and new_name ~= '' and new_name ~= name then
        local params = { textDocument = { uri = offer.uri }, position = position, newName = new_name }
        edit(buffer, 'cleave/rename', params)
      end
    end)
  end)
end

return M
