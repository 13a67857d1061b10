if vim.g.loaded_cleave or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_cleave = true

vim.lsp.enable('cleave')

local subcommands = {
  suggest = function()
    require('cleave.picker').open()
  end,
  intents = function()
    require('cleave.intents').toggle()
  end,
}

vim.api.nvim_create_user_command('Cleave', function(call)
  local run = subcommands[call.args == '' and 'suggest' or call.args]
  if not run then
    return vim.notify('Usage: :Cleave [suggest|intents]', vim.log.levels.ERROR)
  end
  run()
end, {
  nargs = '?',
  desc = 'Suggest extractions, or toggle intent colours',
  complete = function(typed)
    return vim.tbl_filter(function(name)
      return vim.startswith(name, typed)
    end, vim.tbl_keys(subcommands))
  end,
})
