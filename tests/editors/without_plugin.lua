local user = require('driver')

user.start(arg[1])
user.open('Ledger.java')
user.see('Fix… (complexity 21')
user.keys('K')
user.see('What adds complexity')

local name = user.act('Extract lines'):match('into (%w+)')
user.wait_for_text('Ledger.java', name .. '(')
user.wait('renaming to be offered', function()
  return user.lua([[return #vim.lsp.get_clients({ method = 'textDocument/rename' })]]) == 1
end)
user.keys('/' .. name .. '<CR>grn')
user.answer('New Name', 'tally')
user.wait_for_text('Ledger.java', 'tally(')

user.open('Orders.java')
user.act('Extract class')
user.wait('the new class', function()
  return not user.text('Orders.java'):find('void sendMail(', 1, true)
end)
user.quit()
