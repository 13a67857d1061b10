-- What the Neovim scripts share.
local M = {}

function M.wait(what, condition)
  assert(vim.wait(90000, condition, 20), 'timed out waiting for ' .. what)
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

--- Opens the file, and puts the cursor on its one diagnostic.
function M.open(file)
  vim.cmd('filetype on')
  vim.cmd.edit(vim.fn.fnameescape(file))
  M.wait('the diagnostic', function()
    return #vim.diagnostic.get(0) > 0
  end)
  local diagnostics = vim.diagnostic.get(0)
  assert(#diagnostics == 1 and diagnostics[1].message:find('complexity 21'), vim.inspect(diagnostics))
  vim.api.nvim_win_set_cursor(0, { diagnostics[1].lnum + 1, diagnostics[1].col })
end

--- Takes the first extraction from the code action menu, and waits for its edit.
function M.extract()
  local before = M.text()
  vim.ui.select = function(items, options, choose)
    choose(assert(vim.iter(items):find(function(item)
      return options.format_item(item):find('^Extract lines')
    end)))
  end
  vim.lsp.buf.code_action()
  M.wait('the edit', function()
    return M.text() ~= before
  end)
end

return M
