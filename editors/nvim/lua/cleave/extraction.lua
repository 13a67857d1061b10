-- Carries out a chosen offer. Names are asked for first, so that it is one edit and one undo.
local edits = require('cleave.edits')
local naming = require('cleave.naming')
local server = require('cleave.server')

local M = {}

local function go_to(buffer, position, encoding)
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, true)[1]
  vim.api.nvim_win_set_cursor(0, { position.line + 1, vim.str_byteindex(line, encoding, position.character) })
  vim.cmd('normal! zv')
end

function M.carry_out(offer)
  if offer.review then
    return require('cleave.review').open(offer)
  end
  local buffer = vim.uri_to_bufnr(offer.uri)
  local tick, names = vim.b[buffer].changedtick, offer.cuts[1].names
  if #names == 0 then
    return server.request(buffer, 'cleave/extract', offer, function(checked, encoding)
      edits.apply(buffer, tick, checked, encoding)
    end)
  end
  naming.ask(names, function(name, answer)
    local params = { offer = offer, answers = { { name = name } } }
    server.request(buffer, 'cleave/preview', params, function(preview, encoding)
      local has_waited = answer(naming.is_refused(preview) and preview.message or nil)
      local edit = preview.edit
      if not edit then
        return naming.is_refused(preview) or server.warn(preview.message)
      end
      local is_made = edits.apply(buffer, tick, edit, encoding)
      if is_made and edit.name and has_waited and vim.api.nvim_get_current_buf() == buffer then
        go_to(buffer, edit.name.start, encoding)
      end
    end, answer)
  end)
end

return M
