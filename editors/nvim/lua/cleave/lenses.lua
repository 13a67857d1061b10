-- Neovim shows code lenses only when it is told to: once, or in 0.11 after every change.
local M = {}

function M.keep_fresh(buffer)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  local group = vim.api.nvim_create_augroup('cleave.lenses', { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  -- A lens goes with a diagnostic, which follows the text and the settings.
  vim.api.nvim_create_autocmd('DiagnosticChanged', { group = group, buffer = buffer, callback = refresh })
  refresh()
end

return M
