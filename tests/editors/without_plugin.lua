local driver = require('driver')

assert(loadstring(arg[2]))()
driver.open(arg[1])

vim.lsp.buf.hover()
driver.wait('the hover', function()
  return vim.b.lsp_floating_preview ~= nil
end)
local hover = driver.text(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
assert(hover:find('What adds complexity'), hover)

driver.extract()
driver.wait('the diagnostic to follow', function()
  return not vim.inspect(vim.diagnostic.get(0)):find('complexity 21')
end)
vim.cmd.write()
