if vim.g.loaded_cleave or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_cleave = true

local api = vim.api

vim.lsp.enable('cleave')

api.nvim_create_autocmd('LspAttach', {
  group = api.nvim_create_augroup('cleave', {}),
  callback = function(event)
    if vim.lsp.get_client_by_id(event.data.client_id).name == 'cleave' then
      require('cleave.lenses').keep_fresh(event.buf)
    end
  end,
})

local subcommands = {
  fix = function()
    require('cleave.picker').review_fix()
  end,
  suggest = function()
    require('cleave.picker').open()
  end,
  intents = function()
    require('cleave.intents').toggle()
  end,
}

api.nvim_create_user_command('Cleave', function(call)
  local run = subcommands[call.args == '' and 'suggest' or call.args]
  if not run then
    return vim.notify('Usage: :Cleave [suggest|fix|intents]', vim.log.levels.ERROR)
  end
  run()
end, {
  nargs = '?',
  desc = 'List changes, review the fix, or toggle intent colours',
  complete = function(typed)
    return vim.tbl_filter(function(name)
      return vim.startswith(name, typed)
    end, vim.tbl_keys(subcommands))
  end,
})
